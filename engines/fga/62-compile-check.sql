-- A check program works downward from the object, one small statement a step, and stops at the first
-- that holds. Each function here gives statements that run `on_hit`, a jump, if what they test holds on
-- any of the objects, and otherwise fall through. Null stands for code that has grown too long, as it can
-- where many paths lead to the same relations.
--
-- Recursion is walked from the end that is usually narrow: groups upward from the subject, who is in
-- few of them, and parents downward from the object, which has few.

create type permissions._fga_goal as (
    subject_type text,
    hopeful boolean,
    -- A variable: v_ids_3 holds an array of ids, and any other holds one.
    objects text,
    on_hit text,
    -- Makes the names of variables and labels unique.
    level integer
);

create function permissions._fga_has_many(goal permissions._fga_goal) returns boolean
language sql immutable
return starts_with(goal.objects, 'v_ids');

create function permissions._fga_among(goal permissions._fga_goal) returns text
language sql immutable
return format(case when permissions._fga_has_many(goal) then 'any (%s)' else '%s' end, goal.objects);

create function permissions._fga_as_array(goal permissions._fga_goal) returns text
language sql immutable
return format(case when permissions._fga_has_many(goal) then '%s' else 'array[%s]' end, goal.objects);

-- A userset or a parent: fetches where the objects' tuples lead, and goes on from there.
create function permissions._fga_check_hop(step permissions._fga_step, goal permissions._fga_goal) returns text
language plpgsql stable as $$
declare
    v_ids text := 'v_ids_' || goal.level;
    v_query text := permissions._fga_step_down(step, goal.objects, goal.hopeful);
begin
    if permissions._fga_has_many(goal) then
        v_query := format('select distinct s.* from unnest(%s) o (id), lateral (%s offset 0) s',
            goal.objects, permissions._fga_step_down(step, 'o.id', goal.hopeful));
    end if;
    return format(E'%1$s := array(%2$s);\nif cardinality(%1$s) > 0 then\n', v_ids, v_query)
        || permissions._fga_check_node(step.source,
            row(goal.subject_type, goal.hopeful, v_ids, goal.on_hit, goal.level + 1))
        || E'end if;\n';
end
$$;

-- "and" and "but not", whose operands must be tested on the same object.
create function permissions._fga_check_operator(step permissions._fga_step, goal permissions._fga_goal) returns text
language plpgsql stable as $$
declare
    v_subtracts boolean := step.form = 'but not';
    v_id text := 'v_id_' || goal.level;
    v_source text := permissions._fga_check_node(step.source,
        row(goal.subject_type, goal.hopeful, v_id, format('exit source_%s;', goal.level), goal.level + 1));
    v_other text;
begin
    if v_source is not null then
        v_other := permissions._fga_check_node(step.other, row(goal.subject_type, goal.hopeful <> v_subtracts, v_id,
            case when v_subtracts then format('continue objects_%s;', goal.level) else goal.on_hit end,
            goal.level + 1));
    end if;
    return case when v_other is not null then format($code$
        <<objects_%1$s>> foreach v_id_%1$s in array %2$s loop
            <<source_%1$s>> begin
                %3$s
                continue;
            end;
            %4$s
            %5$s
        end loop;
        $code$,
        goal.level, permissions._fga_as_array(goal), v_source, v_other, case when v_subtracts then goal.on_hit end) end;
end
$$;

-- A node's steps, but for those that lead into `cycle`.
create function permissions._fga_check_steps(node integer, cycle integer[], goal permissions._fga_goal) returns text
language plpgsql stable as $$
declare
    v_code text := '';
    v_step permissions._fga_step;
begin
    for v_step in select * from permissions._fga_steps(node, goal.subject_type) loop
        continue when v_step.source = any (cycle);
        if v_step.source is null then
            v_code := v_code || format(E'perform from (%s) t where t.packed_object = %s;\nif found then %s end if;\n',
                permissions._fga_step_up(v_step, null, goal.hopeful), permissions._fga_among(goal), goal.on_hit);
        elsif v_step.other is null then
            v_code := v_code || permissions._fga_check_hop(v_step, goal);
        else
            v_code := v_code || permissions._fga_check_operator(v_step, goal);
        end if;
        if v_code is null or length(v_code) > 20000 then
            return null;
        end if;
    end loop;
    return v_code;
end
$$;

create function permissions._fga_check_node(node integer, goal permissions._fga_goal) returns text
language plpgsql stable as $$
declare
    v_cycle integer[] := permissions._fga_cycle(node);
    v_pattern text := 'v_ids_' || goal.level || '_%s';
    v_member integer;
    v_ids text;
    v_code text;
begin
    if v_cycle = '{}' then
        return permissions._fga_check_steps(node, '{}', goal);
    end if;

    if not exists (
        select from unnest(v_cycle) m, permissions._fga_steps(m, goal.subject_type) s where s.form = 'parent'
    ) then
        v_code := format($code$%s
            select w.depth into v_reached from walk w where %s and w.id = %s;
            if v_depth + scale(v_reached) < %s then %s end if;
            exit compiled when found;
            $code$,
            permissions._fga_ascent(v_cycle, goal.subject_type, goal.hopeful), permissions._fga_is_at(v_cycle, node),
            permissions._fga_among(goal), permissions._fga_depth_limit() - 1, goal.on_hit);
        return (permissions._fga_stages(v_code, goal.subject_type, '{}')).code || v_code;
    end if;

    v_code := permissions._fga_keep_walk(
        permissions._fga_recursion(v_cycle, goal.subject_type, goal.hopeful, false,
            permissions._fga_at_node(v_cycle, node,
                format('select unnest(%s)', permissions._fga_as_array(goal)))),
        v_cycle, v_pattern);
    foreach v_member in array v_cycle loop
        v_ids := format(v_pattern, v_member);
        v_code := v_code || format(E'if %s is not null then\n', v_ids)
            || permissions._fga_check_steps(
                v_member, v_cycle, row(goal.subject_type, goal.hopeful, v_ids, goal.on_hit, goal.level + 1))
            || E'end if;\n';
        exit when v_code is null;
    end loop;
    return v_code;
end
$$;

-- Statements that return whether the subject has the target on v_object. No tuple names a malformed
-- object, so only a refusal needs to look at its form; the general evaluator raises the error.
create function permissions._fga_check_program(target permissions._fga_nodes, of_type text) returns text
language sql stable
return permissions._fga_with_depth(target,
    permissions._fga_check_node(target.id, row(of_type, false, 'v_object', 'return true;', 1))
    || 'if permissions._fga_is_object(object) then return false; end if;');
