-- A link is a rule applied to one object: `node` holds on `id` for whoever has `source` on `source_id`.
-- Without a source, `source_id` is the subject itself. A tuple whose condition is false makes no link.
--
-- Here and in compiled queries, `offset 0` keeps a lateral subquery an index probe for each outer
-- row, whatever the statistics say.
create type permissions._fga_link as (
    node integer,
    id text collate "C",
    form text,
    source integer,
    source_id text collate "C",
    other integer,
    -- Why the tuple's condition could not be evaluated.
    failure text
);

-- A walk must visit each place once, and yet know how deep it is. UNION compares numerics by value,
-- so the depth travels as the scale of a zero: 0, 0.0, 0.00. scale() reads it.
create function permissions._fga_deeper(depth numeric, form text) returns numeric
language sql immutable
return case when form in ('userset', 'parent') then depth * 0.1 else depth end;

-- The links that could give a node on an object. Of those that name a subject, only the ones for
-- this subject, or for all of its type if it has no id.
create function permissions._fga_links_below(
    request permissions._fga_request, of_node integer, on_id text, subject permissions._fga_subject)
returns setof permissions._fga_link
language sql stable as $$
    select r.node, on_id, r.form, r.source, l.source_id, r.other, l.failure
    from permissions._fga_rules r, lateral (
        select on_id collate "C", null where r.kind is null
        union all
        select t.subject_id, case when t.holds is null then permissions._fga_failure(
            t.condition, (r.conditions -> t.condition)::integer, request.context || t.context) end
        from (
            select t.*,
                permissions._fga_holds(r.conditions, t.verdict, t.condition, t.context, request.context) as holds
            from (
                select * from permissions._fga_tuples_on(request, r.kind, on_id)
                where r.kind is not null and (r.form <> 'subject' or subject.id is null)
                union all
                select * from permissions._fga_tuples_between(request, r.kind, subject.id, on_id)
                where r.form = 'subject' and subject.id is not null
            ) t
            offset 0
        ) t
        where t.holds is not false
        offset 0
    ) l (source_id, failure)
    where r.node = of_node and (r.source is not null or r.subject_type = subject.type)
    offset 0
$$;

-- The links that a rule makes from one subject, or from one object on which its source holds.
create function permissions._fga_links_from(request permissions._fga_request, rule permissions._fga_rules, from_id text)
returns setof permissions._fga_link
language sql stable as $$
    select rule.node, l.id, rule.form, rule.source, from_id, rule.other, l.failure
    from (
        select from_id collate "C", null where rule.kind is null
        union all
        select t.object_id, case when t.holds is null then permissions._fga_failure(
            t.condition, (rule.conditions -> t.condition)::integer, request.context || t.context) end
        from (
            select t.*,
                permissions._fga_holds(rule.conditions, t.verdict, t.condition, t.context, request.context) as holds
            from permissions._fga_tuples_of(request, rule.kind, from_id) t
            where rule.kind is not null
            offset 0
        ) t
        where t.holds is not false
    ) l (id, failure)
    offset 0
$$;

-- Every link on the way down from a node on one object, with the depth of its source.
create function permissions._fga_walk_down(
    request permissions._fga_request, target integer, object_id text, subject permissions._fga_subject)
returns table (link permissions._fga_link, depth integer)
language sql stable as $$
    -- A row is a place to go on from, or else a link to report.
    with recursive walk (node, id, link, depth) as (
        select target, object_id collate "C", null::permissions._fga_link, 0::numeric
        union
        select n.node, n.id, n.link, permissions._fga_deeper(w.depth, l.form)
        from walk w, permissions._fga_links_below(request, w.node, w.id, subject) l,
            lateral (values (l.source, l.source_id, null), (l.other, l.id, null), (null, null, l)) n (node, id, link)
        where w.node is not null and (n.node is null) = (n.id is null)
    )
    -- A userset is a member of itself.
    select case when w.node is null then w.link
        else row(w.node, w.id, 'self', null, w.id, null, null)::permissions._fga_link end, scale(w.depth)
    from walk w
    where w.node is null or w.node = subject.node and w.id = coalesce(subject.id, w.id)
$$;

-- Every link on the way up from a subject that could matter to the target, with the depth of its node.
create function permissions._fga_walk_up(
    request permissions._fga_request, target permissions._fga_nodes, subject permissions._fga_subject)
returns table (link permissions._fga_link, depth integer)
language sql stable as $$
    with recursive walk (node, id, link, depth) as (
        select n.*, 0::numeric
        from
            (
                select l.*
                from permissions._fga_rules r,
                    permissions._fga_links_from(request, r, case r.form when 'wildcard' then '*' else subject.id end) l
                where r.node = any (target.beneath) and r.subject_type = subject.type
                union all
                select subject.node, subject.id, 'self', null, subject.id, null, null where subject.node is not null
            ) l,
            lateral (values (l.node, l.id, null), (null, null, row(l.*)::permissions._fga_link)) n (node, id, link)
        union
        select n.*, permissions._fga_deeper(w.depth, l.form)
        from walk w,
            lateral (select r from permissions._fga_rules r where r.source = w.node offset 0) r (rule),
            permissions._fga_links_from(request, r.rule, w.id) l,
            lateral (values (l.node, l.id, null), (null, null, l)) n (node, id, link)
        where w.node is not null and (r.rule).node = any (target.beneath)
    )
    select w.link, scale(w.depth) from walk w where w.node is null
$$;
