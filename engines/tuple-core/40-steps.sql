-- The nodes one tuple further from a subject: those that lead on towards the goal, or else those that are the goal.
create function permissions._step_out(goal text, from_kind text, from_id text, leading_on boolean)
returns setof permissions._node
language sql stable
as $$
    select h.gives, t.object_id
    from permissions._hops h, lateral (
        select t.object_id
        from permissions._tuples t
        where t.subject_id = from_id and t.subject_type = h.subject_type
            and t.object_type = h.object_type and t.relation = h.relation
        offset 0
    ) t
    where h.target = goal and h.needs = from_kind and case when leading_on then h.onward else h.gives = goal end
    offset 0
$$;

-- The nodes one tuple further from an object. Of plain subjects, who may be many, only the one in question is read.
create function permissions._step_back(goal text, from_kind text, from_id text, asked_type text, asked_id text)
returns setof permissions._node
language sql stable
as $$
    select h.needs, t.subject_id
    from permissions._hops h, lateral (
        select t.subject_id
        from permissions._tuples t
        where h.needs = asked_type and t.object_id = from_id and t.object_type = h.object_type
            and t.relation = h.relation and t.subject_type = h.subject_type and t.subject_id = asked_id
        union all
        select t.subject_id
        from permissions._tuples t
        where strpos(h.needs, '#') > 0 and t.object_id = from_id and t.object_type = h.object_type
            and t.relation = h.relation and t.subject_type = h.subject_type
        offset 0
    ) t
    where h.target = goal and h.gives = from_kind
    offset 0
$$;

-- The goals that exclude a relation.
create function permissions._exclusions(of_type text, of_relation text) returns table (goal text)
language sql stable
as $$
    select r.object_type || '#' || r.source
    from permissions._rules r
    where r.object_type = of_type and r.relation = of_relation and r.kind = 'excluded_by'
$$;
