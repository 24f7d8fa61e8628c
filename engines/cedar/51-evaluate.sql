-- Runs a policy's conditions, and gives 'true', 'false' or the failure. `principals` is the principal's lineage.
-- It is a loop over a stack because PL/pgSQL loses its fast path for expressions when a function recurses.
create function permissions._cedar_evaluate(
    program jsonb, principals text[], action text, resource text, context jsonb, resource_attrs jsonb, entities jsonb)
returns text
language plpgsql stable as $$
declare
    at integer := 1;
    step jsonb;
    op text;
    stack jsonb[];
    top integer := 0;
    a jsonb;
    b jsonb;
    outcome record;
begin
    loop
        step := program -> at;
        exit when step is null;
        at := at + 1;
        op := step ->> 0;
        if op = 'resource.' then
            a := resource_attrs -> (step ->> 1);
            if a is null then
                outcome := permissions._cedar_look_up('.',
                    jsonb_build_object('__entity', permissions._cedar_key_json(resource)), step -> 1,
                    resource, resource_attrs, entities);
                if outcome.failure is not null then
                    return outcome.failure;
                end if;
                a := outcome.value;
            end if;
            top := top + 1;
        elsif op = 'principal in' then
            b := stack[top];
            a := to_jsonb(case permissions._cedar_kind(b)
                when 'entity' then permissions._cedar_value_key(b) = any (principals)
                else permissions._cedar_keys(b) && principals
            end);
            if a is null then
                return permissions._cedar_type_error('in', '{"__entity": {}}', b);
            end if;
        elsif op in ('value', 'variable') then
            a := case
                when op = 'value' then step -> 1
                when step ->> 1 = 'context' then context
                else jsonb_build_object('__entity', permissions._cedar_key_json(
                    case step ->> 1 when 'principal' then principals[1] when 'action' then action else resource end))
            end;
            top := top + 1;
        elsif op in ('&&', '||', 'if', 'boolean') then
            if jsonb_typeof(stack[top]) <> 'boolean' then
                return permissions._cedar_type_error(replace(op, 'boolean', '&& or ||'), stack[top], null);
            elsif op <> 'boolean' then
                -- The operand stays, as the result, only where `&&` or `||` cuts short.
                if stack[top]::boolean = (op = '||') then
                    at := at + (step -> 1)::integer;
                    continue when op <> 'if';
                end if;
                top := top - 1;
            end if;
            continue;
        elsif op = 'skip' then
            at := at + (step -> 1)::integer;
            continue;
        elsif op in ('set', 'record') then
            top := top - (step -> 1)::integer + 1;
            if op = 'set' then
                a := permissions._cedar_set(stack[top:top + (step -> 1)::integer - 1]);
            else
                a := '{}';
                for i in 0..(step -> 1)::integer - 1 loop
                    a := a || jsonb_build_object(step -> 2 ->> i, stack[top + i]);
                end loop;
            end if;
        else
            b := null;
            if step -> 2 = 'true' then
                b := stack[top];
                top := top - 1;
            end if;
            a := stack[top];
            if op in ('==', '!=') then
                a := to_jsonb((a = b) = (op = '=='));
            elsif op = 'like' and jsonb_typeof(a) = 'string' then
                a := to_jsonb(a #>> '{}' like step ->> 1);
            elsif op = 'is' and permissions._cedar_kind(a) = 'entity' then
                a := to_jsonb(a #> '{__entity,type}' = step -> 1);
            elsif op = 'is in' and permissions._cedar_kind(a) = 'entity' then
                continue when a #> '{__entity,type}' = step -> 2;
                a := 'false';
                at := at + (step -> 1)::integer;
            elsif op = 'in' and permissions._cedar_kind(a) = 'entity' and permissions._cedar_keys(b) is not null then
                a := to_jsonb(
                    permissions._cedar_is_in(permissions._cedar_value_key(a), permissions._cedar_keys(b), entities));
            else
                if op in ('.', 'has', 'getTag', 'hasTag') then
                    outcome := permissions._cedar_look_up(
                        op, a, coalesce(b, step -> 1), resource, resource_attrs, entities);
                else
                    outcome := permissions._cedar_apply(op, a, b);
                end if;
                if outcome.failure is not null then
                    return outcome.failure;
                end if;
                a := outcome.value;
            end if;
        end if;
        stack[top] := a;
    end loop;
    return case
        when top = 0 then 'true'
        when jsonb_typeof(stack[1]) = 'boolean' then stack[1]::text
        else permissions._cedar_type_error('when', stack[1], null)
    end;
end $$;
