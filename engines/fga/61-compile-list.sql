-- A list program works upward from the subject, a whole set at a time. Each recursion, and each set that
-- a later step starts from, is one statement that fills an array; the last statement returns the answer.
-- Sets meet only in `= any` index scans and set operations, so the planner has no join order to get wrong.

-- A query for the ids on which a node holds, perhaps with repeats. Null if the node is recursive or has a
-- step of a form to `avoid`; the caller then reads its variable, so that queries nest only so far.
create function permissions._fga_set_query(
    node integer, of_type text, hopeful boolean, avoid text[], unpacked boolean = false)
returns text
language plpgsql stable as $$
declare
    v_steps permissions._fga_step[] := array(select s from permissions._fga_steps(node, of_type) s);
begin
    if permissions._fga_cycle(node) <> '{}' or exists (select from unnest(v_steps) s where s.form = any (avoid)) then
        return null;
    end if;
    return permissions._fga_union_all(
        array(select permissions._fga_step_query(s, of_type, hopeful, unpacked) from unnest(v_steps) s));
end
$$;

create function permissions._fga_variable_query(node integer, hopeful boolean, unpacked boolean) returns text
language sql immutable
return format(case when unpacked then 'select permissions._fga_unpack(id) from unnest(%s) id' else 'select unnest(%s)' end,
    permissions._fga_set_variable(node, hopeful));

create function permissions._fga_operand_query(node integer, of_type text, hopeful boolean, unpacked boolean)
returns text
language sql stable
return coalesce(
    permissions._fga_set_query(node, of_type, hopeful, '{and,but not}', unpacked),
    permissions._fga_variable_query(node, hopeful, unpacked));

-- A query for the ids on which one step holds.
create function permissions._fga_step_query(
    step permissions._fga_step, of_type text, hopeful boolean, unpacked boolean = false)
returns text
language plpgsql stable as $$
begin
    if step.other is not null then
        return format(E'((%s)\n %s (%s))',
            permissions._fga_operand_query(step.source, of_type, hopeful, unpacked),
            case step.form when 'and' then 'intersect' else 'except' end,
            permissions._fga_operand_query(step.other, of_type, hopeful <> (step.form = 'but not'), unpacked));
    elsif step.source is null then
        return permissions._fga_step_up(step, null, hopeful, unpacked);
    end if;
    return permissions._fga_step_up(step, format('any (%s)', coalesce(
        'array(' || permissions._fga_set_query(step.source, of_type, hopeful, '{userset,parent,and,but not}') || ')',
        permissions._fga_set_variable(step.source, hopeful))), hopeful, unpacked);
end
$$;

-- The WITH clause of the walk from the subject up through a recursion.
create function permissions._fga_ascent(cycle integer[], of_type text, hopeful boolean) returns text
language sql stable
return permissions._fga_recursion(cycle, of_type, hopeful, true, coalesce((
    select string_agg(
        permissions._fga_at_node(cycle, member, permissions._fga_step_query(s, of_type, hopeful)), E'\n union all ')
    from unnest(cycle) member, permissions._fga_steps(member, of_type) s
    where s.source is null or s.source <> all (cycle)
), permissions._fga_at_node(cycle, 0, permissions._fga_union_all(null))));

-- The statements that fill the variables which `statement` reads, apart from those already `filled`.
-- If the program has a `lone_walk`, of one node, no later one needs its depth, and the aggregates are saved.
create function permissions._fga_stages(
    statement text, of_type text, inout filled text[], lone_walk boolean = false, out code text)
language plpgsql stable as $$
declare
    v_variable text;
    v_node integer;
    v_hopeful boolean;
    v_cycle integer[];
    v_stage text;
    v_before text;
begin
    code := '';
    for v_variable, v_node, v_hopeful in
        select m[1], m[2], m[3] from regexp_matches(statement, '(v_set_(\d+)_([tf]))', 'g') m
    loop
        continue when v_variable = any (filled);
        v_cycle := permissions._fga_cycle(v_node);
        filled := filled || array(select permissions._fga_set_variable(n, v_hopeful) from unnest(v_node || v_cycle) n);
        if v_cycle = '{}' then
            v_stage := format(E'%s := array(%s);\n', v_variable,
                permissions._fga_set_query(v_node, of_type, v_hopeful, '{}'));
        elsif lone_walk then
            v_stage := format($code$
                %1$s := array(%2$s select case when v_depth + scale(w.depth) < %3$s then w.id end from walk w);
                exit compiled when array_position(%1$s, null) is not null;
                $code$,
                v_variable, permissions._fga_ascent(v_cycle, of_type, v_hopeful), permissions._fga_depth_limit() - 1);
        else
            v_stage := permissions._fga_keep_walk(
                permissions._fga_ascent(v_cycle, of_type, v_hopeful), v_cycle, 'v_set_%s_' || right(v_variable, 1));
        end if;
        select s.filled, s.code into filled, v_before
        from permissions._fga_stages(v_stage, of_type, filled, lone_walk) s;
        code := code || v_before || v_stage;
    end loop;
end
$$;

-- Statements that return the ids on which the subject has the target, each once.
create function permissions._fga_list_program(target permissions._fga_nodes, of_type text) returns text
language plpgsql stable as $$
declare
    v_lone_walk boolean := not target.has_operators
        and (select count(*) = 1 from unnest(target.beneath) node where permissions._fga_cycle(node) <> '{}');
    v_query text;
begin
    if target.cycle <> '{}' then
        v_query := permissions._fga_variable_query(target.id, false, true);
    else
        -- A set operation has no repeats, and neither has one subject's one kind of tuple.
        select format(
            case when count(*) = 1 and bool_and(s.other is not null or s.source is null and s.kinds !~ ',')
                then '%s' else 'select distinct * from (%s) s' end,
            permissions._fga_union_all(array_agg(permissions._fga_step_query(s, of_type, false, true))))
        into v_query
        from permissions._fga_steps(target.id, of_type) s;
    end if;
    return permissions._fga_with_depth(target, format(E'%sreturn query %s;\nreturn;',
        (permissions._fga_stages(v_query, of_type, '{}', v_lone_walk)).code, v_query));
end
$$;
