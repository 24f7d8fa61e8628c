-- The compiler (files 60 to 63) turns the newest model into PL/pgSQL: a program for each relation and
-- type of subject. This file has the parts that lists and checks share.
--
-- Programs hold only numbers, never a name from the model. Their ids are packed, but for those
-- that a list returns. They read v_subject and keep
--   v_set_12_f  the ids on which the subject has node 12. With _t, the side of a subtraction, where a
--               condition that fails counts as true ("hopeful")
--   v_depth     a bound on the levels followed. At the limit a program leaves the block `compiled`,
--               and the general evaluator decides
-- PL/pgSQL sets each expression up anew in every transaction, so programs have as few as they can.

-- A rule, or several that name the subject and differ only in kind, which one index scan finds.
create type permissions._fga_step as (
    rule integer,
    form text,
    source integer,
    other integer,
    kinds text,
    conditions jsonb
);

-- The steps by which a node can hold for this type of subject, cheapest first. Computed relations are
-- replaced by their own steps.
create function permissions._fga_steps(of_node integer, of_type text) returns setof permissions._fga_step
language plpgsql stable as $$
declare
    v_includes integer[] := (select n.includes from permissions._fga_nodes n where n.id = of_node);
begin
    return query
    with live as (
        select r.*, source.includes
        from permissions._fga_rules r
        left join lateral (select * from permissions._fga_nodes n where n.id = r.source offset 0) source on true
        where r.node = any (v_includes) and r.form <> 'computed'
            and (r.subject_type = of_type or of_type = any (source.subject_types))
    )
    select min(r.id), r.form, r.source, r.other, string_agg(distinct r.kind::text, ', '), r.conditions
    from live r
    -- Beside "viewer from parent", "editor from parent" adds nothing if every editor is a viewer.
    where r.source is null or not exists (
        select from live wider
        where wider.kind = r.kind and wider.source <> r.source and r.source = any (wider.includes))
    group by r.form, r.source, r.other, r.conditions, case when r.source is not null then r.kind end
    order by array_position('{subject,wildcard,userset,parent}', r.form), min(r.id);
end
$$;

create function permissions._fga_set_variable(node integer, hopeful boolean) returns text
language sql immutable
return format('v_set_%s_%s', node, hopeful);

create function permissions._fga_cycle(node integer) returns integer[]
language sql stable
return (select n.cycle from permissions._fga_nodes n where n.id = node);

-- The test that tuple t's condition is admitted and holds.
create function permissions._fga_condition_test(step permissions._fga_step, hopeful boolean) returns text
language sql immutable
return case when step.conditions = '{"": 0}' then 't.verdict = 0' else (
    select format('(t.verdict in (%s) or t.verdict not in (0, %s)
            and permissions._fga_stored_holds(%s, t.kind, t.packed_subject, t.packed_object) %s)',
        string_agg(c.value, ', '), string_agg('-' || c.value, ', '), step.rule,
        case when hopeful then 'is not false' else 'is true' end)
    from jsonb_each_text(step.conditions) c
) end;

-- A query for the objects of a step's tuples. If it has a source, their subject's id equals `subjects`.
create function permissions._fga_step_up(
    step permissions._fga_step, subjects text, hopeful boolean, unpacked boolean = false)
returns text
language sql immutable
return format('select %s from permissions._fga_tuples t where t.kind in (%s) and t.packed_subject = %s and %s',
    case when unpacked then 'permissions._fga_unpack(t.packed_object)' else 't.packed_object' end,
    step.kinds, case step.form when 'subject' then 'v_subject' when 'wildcard' then '''*''' else subjects end,
    permissions._fga_condition_test(step, hopeful));

-- A query for the subject ids of a step's tuples on one object.
create function permissions._fga_step_down(step permissions._fga_step, object_id text, hopeful boolean) returns text
language sql immutable
return format('select t.packed_subject from permissions._fga_stored_on(%s, %s) t where %s',
    step.kinds, object_id, permissions._fga_condition_test(step, hopeful));

create function permissions._fga_union_all(queries text[]) returns text
language sql immutable
return coalesce(nullif(array_to_string(queries, E'\n union all '), ''), 'select null::bytea where false');

-- The rows of a walk have a column `node` only if the cycle has several. These two give a query of ids
-- that column, and test it.
create function permissions._fga_at_node(cycle integer[], node integer, ids text) returns text
language sql immutable
return case when cardinality(cycle) > 1 then format('select s.*, %s as node from (%s) s', node, ids) else ids end;

create function permissions._fga_is_at(cycle integer[], node integer) returns text
language sql immutable
return case when cardinality(cycle) > 1 then 'w.node = ' || node else 'true' end;

-- The WITH clause of a walk through a recursion, upward or downward. Its depth is kept as in _fga_deeper.
create function permissions._fga_recursion(cycle integer[], of_type text, hopeful boolean, upward boolean, start text)
returns text
language sql stable
return format($sql$
    with recursive walk (depth, id) as (
        select 0::numeric, s.* from (%s) s
        union
        select w.depth * 0.1, s.* from walk w, lateral (%s offset 0) s
    )$sql$,
    start,
    coalesce((
        select string_agg(case
            when upward then permissions._fga_at_node(cycle, member,
                permissions._fga_step_up(s, 'w.id', hopeful) || ' and ' || permissions._fga_is_at(cycle, s.source))
            else permissions._fga_at_node(cycle, s.source,
                permissions._fga_step_down(s, 'w.id', hopeful) || ' and ' || permissions._fga_is_at(cycle, member))
        end, E'\n union all ')
        from unnest(cycle) member, permissions._fga_steps(member, of_type) s
        where s.source = any (cycle)
    ), permissions._fga_at_node(cycle, 0, permissions._fga_union_all(null))));

-- Statements that run a walk, and keep each node's ids in the variable that `pattern` names for it.
create function permissions._fga_keep_walk(walk text, cycle integer[], pattern text) returns text
language sql immutable
return (
    select format($code$%s
        select v_depth + 1 + coalesce(max(scale(w.depth)), 0), %s into v_depth, %s from walk w;
        exit compiled when v_depth >= %s;
        $code$,
        walk,
        string_agg(format(case when cardinality(cycle) > 1 then 'array_agg(w.id) filter (where w.node = %s)'
            else 'array_agg(w.id)' end, member), ', '),
        string_agg(format(pattern, member), ', '),
        permissions._fga_depth_limit())
    from unnest(cycle) member
);

-- The program, in which v_depth counts from the target's height.
create function permissions._fga_with_depth(target permissions._fga_nodes, program text) returns text
language sql immutable
return replace(program, 'v_depth +', format(
    case when strpos(program, 'into v_depth') > 0 then 'coalesce(v_depth, %s) +' else '%s +' end, target.height));
