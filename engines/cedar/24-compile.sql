-- Conditions become the steps of a stack machine, `[operation, argument, ...]`, operands first. Steps are data: no
-- SQL is ever generated from a policy. A jump is a number of steps to skip, and `true` in third place marks an
-- operation with two operands.

-- The steps that compute these expressions in turn.
create function permissions._cedar_compile_all(nodes jsonb, depth integer) returns jsonb[]
language plpgsql as $$
declare
    steps jsonb[] := '{}';
begin
    for i in 0..jsonb_array_length(nodes) - 1 loop
        steps := steps || permissions._cedar_compile(nodes -> i, depth);
    end loop;
    return steps;
end $$;

-- The steps of a node that has no left operand.
create function permissions._cedar_compile_leaf(op text, body jsonb, depth integer) returns jsonb[]
language plpgsql as $$
declare
    yes jsonb[];
    no jsonb[];
    names jsonb;
begin
    case op
    when 'Value' then
        return array[jsonb_build_array('value', body)];
    when 'Var' then
        return array[jsonb_build_array('variable', body)];
    when '!', 'neg', 'isEmpty' then
        return permissions._cedar_compile(body -> 'arg', depth) || jsonb_build_array(op);
    when 'if-then-else' then
        yes := permissions._cedar_compile(body -> 'then', depth);
        no := permissions._cedar_compile(body -> 'else', depth);
        return permissions._cedar_compile(body -> 'if', depth) || jsonb_build_array('if', cardinality(yes) + 1)
            || yes || jsonb_build_array('skip', cardinality(no)) || no;
    when 'Set' then
        return permissions._cedar_compile_all(body, depth) || jsonb_build_array('set', jsonb_array_length(body));
    when 'Record' then
        select coalesce(jsonb_agg(key), '[]'), coalesce(jsonb_agg(value), '[]') into names, body from jsonb_each(body);
        return permissions._cedar_compile_all(body, depth)
            || jsonb_build_array('record', jsonb_array_length(names), names);
    else
        return permissions._cedar_compile_all(body, depth)
            || jsonb_build_array(op, null, jsonb_array_length(body) = 2);
    end case;
end $$;

-- The steps of a node, given those of its left operand. `resource.x` and `principal in`, which most conditions are
-- made of, take one step each.
create function permissions._cedar_compile_link(steps jsonb[], op text, body jsonb, depth integer) returns jsonb[]
language plpgsql as $$
declare
    other jsonb[] := case when body ?| '{right,in}'
        then permissions._cedar_compile(coalesce(body -> 'right', body -> 'in'), depth) end;
begin
    return case
        when op = '.' and steps = array['["variable", "resource"]'::jsonb]
            then array[jsonb_build_array('resource.', body -> 'attr')]
        when op = 'in' and steps = array['["variable", "principal"]'::jsonb]
            then other || '["principal in"]'::jsonb
        when op in ('.', 'has') then steps || jsonb_build_array(op, body -> 'attr')
        when op in ('&&', '||')
            then steps || jsonb_build_array(op, cardinality(other) + 1) || other || '["boolean"]'::jsonb
        when op = 'is' and other is null then steps || jsonb_build_array('is', body -> 'entity_type')
        when op = 'is'
            then steps || jsonb_build_array('is in', cardinality(other) + 1, body -> 'entity_type')
                || other || '["in", null, true]'::jsonb
        when op = 'like' then steps || jsonb_build_array('like', array_to_string(array(
            select coalesce(regexp_replace(part ->> 'Literal', '[%_\\]', '\\\&'), '%')
            from jsonb_array_elements(body -> 'pattern') part), ''))
        else steps || other || jsonb_build_array(op, null, true)
    end;
end $$;

-- The steps of an expression. It loops down the left operands, so a long `a || b || ...` needs no deep recursion.
create function permissions._cedar_compile(node jsonb, depth integer) returns jsonb[]
language plpgsql as $$
declare
    op text;
    ops text[] := '{}';
    bodies jsonb[] := '{}';
    steps jsonb[];
begin
    -- A bracket can hide several levels of the tree. This only stops chains of methods from exhausting the stack.
    perform permissions._cedar_limit('policy_depth', depth / 4, 64);
    loop
        select key, value into op, node from jsonb_each(node);
        exit when op in ('Value', 'Var', 'Record') or not node ? 'left';
        ops := ops || op;
        bodies := bodies || (node - 'left');
        node := node -> 'left';
    end loop;
    steps := permissions._cedar_compile_leaf(op, node, depth + 1);
    for i in reverse cardinality(ops)..1 loop
        steps := permissions._cedar_compile_link(steps, ops[i], bodies[i], depth + 1);
    end loop;
    return steps;
end $$;

-- A policy's effect, then the steps that say whether all of its conditions hold.
create function permissions._cedar_program(est jsonb) returns jsonb
language plpgsql as $$
declare
    condition jsonb;
    steps jsonb[];
    rest jsonb[] := '{}';
begin
    for i in reverse jsonb_array_length(est -> 'conditions') - 1..0 loop
        condition := est -> 'conditions' -> i;
        steps := permissions._cedar_compile(condition -> 'body', 1);
        if condition ->> 'kind' = 'unless' then
            steps := steps || '["!"]'::jsonb;
        end if;
        rest := case rest when '{}' then steps else steps || jsonb_build_array('&&', cardinality(rest)) || rest end;
    end loop;
    perform permissions._cedar_limit('policy_nodes', count(*), 4096)
    from unnest(rest) step where step ->> 0 not in ('boolean', 'skip');
    return to_jsonb(array[est -> 'effect'] || rest);
end $$;
