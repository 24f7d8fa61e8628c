-- Rewrites _hops from the rules. Implication within an object is folded in, so that every hop is one tuple.
create function permissions._derive_hops() returns void
language sql
as $$
    delete from permissions._hops;

    with recursive implying (object_type, gives, relation) as (
        select r.object_type, r.object_type || '#' || r.relation, r.relation from permissions._rules r
        union
        select i.object_type, i.gives, r.source
        from implying i
        join permissions._rules r using (object_type, relation)
        where r.kind = 'implied_by'
    ), hop (needs, gives, object_type, relation, subject_type) as (
        select r.source, i.gives, i.object_type, i.relation, r.source
        from implying i
        join permissions._rules r using (object_type, relation)
        where r.kind = 'subjects'
        union
        select p.source || '#' || r.source, i.gives, i.object_type, p.relation, p.source
        from implying i
        join permissions._rules r using (object_type, relation)
        join permissions._rules p on p.object_type = i.object_type and p.relation = 'parent' and p.kind = 'subjects'
        where r.kind = 'from_parent'
    ), needed (target, kind) as (
        select h.gives, h.needs from hop h
        union
        select n.target, h.needs from needed n join hop h on h.gives = n.kind
    ), route (target, kind, onward) as (
        select n.target, n.kind, true from needed n
        union
        select h.gives, h.gives, (h.gives, h.gives) in (select * from needed) from hop h
    )
    insert into permissions._hops
    select r.target, h.*, r.onward from route r join hop h on h.gives = r.kind;
$$;
