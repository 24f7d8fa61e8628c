-- Every term of the model and the roles: the name on the type holds, or is vetoed, if the source does on the holder.
create view permissions._terms as
select e.type, e.name, e.entry as term, e.section = 'vetoes' as veto, strpos(e.entry, '#') > 0 as on_ancestor,
    case when strpos(e.entry, '#') > 0 then split_part(e.entry, '#', 1) else e.type end as holder_type,
    substr(e.entry, strpos(e.entry, '#') + 1) as source
from permissions._entries e
where e.section in ('permissions', 'vetoes')
union all
select 'tenant', implied, r.name, false, false, 'tenant', r.name
from permissions._roles r, unnest(r.permissions || r.inherits) implied;

-- Rewrites _relations and _lookups, by replacing each term with its own terms until only relations are left.
create function permissions._compile_permissions() returns void
language plpgsql
as $$
begin
    delete from permissions._relations;
    insert into permissions._relations
    select e.type, e.name, e.entry from permissions._entries e where e.section = 'relations'
    union
    select 'tenant', r.name, 'user' from permissions._roles r;

    delete from permissions._lookups;
    with recursive term as materialized (
        select * from permissions._terms
    ), expanded (type, name, veto, on_ancestor, holder_type, source) as (
        select r.object_type, r.relation, false, false, r.object_type, r.relation from permissions._relations r
        union
        select t.type, t.name, t.veto, t.on_ancestor, t.holder_type, t.source from term t
        union
        select e.type, e.name, e.veto, e.on_ancestor or t.on_ancestor, t.holder_type, t.source
        from expanded e
        join term t on t.type = e.holder_type and t.name = e.source and not t.veto
    )
    insert into permissions._lookups
    select e.*, r.subject_type
    from expanded e
    join permissions._relations r on r.object_type = e.holder_type and r.relation = e.source;

    perform permissions._validate_terms();
end
$$;

-- Raises an error for a term that names nothing, or whose meaning flat lookups cannot keep.
create function permissions._validate_terms() returns void
language plpgsql
as $$
begin
    perform permissions._refuse_model(format('%s#%s: "%s" %s', t.type, t.name, t.term, f.flaw))
    from permissions._terms t, lateral (
        select case
            when count(*) = 0 then 'leads to no relation'
            when bool_or(l.veto) then 'has vetoes, so no term may name it'
            when t.on_ancestor and bool_or(l.on_ancestor) then 'has terms on ancestors itself; name those here'
        end
        from permissions._lookups l
        where l.object_type = t.holder_type and l.permission = t.source
    ) f (flaw)
    where f.flaw is not null;

    -- A misspelt name here would silently veto nothing.
    perform permissions._refuse_model(format('%s#%s has vetoes, but is no permission', l.object_type, l.permission))
    from permissions._lookups l
    group by l.object_type, l.permission
    having bool_and(l.veto);
end
$$;
