-- Conditions: from a model's definition to the answer for one tuple.

-- A parameter's type in CEL's notation.
create function permissions._fga_parameter_type(declaration jsonb, place text) returns text
language plpgsql as $$
declare
    v_type text := lower(substring(declaration ->> 'type_name' from '^TYPE_NAME_([A-Z]+)$') collate "C");
    v_generics jsonb :=
        permissions._fga_json(declaration -> 'generic_types', 'array', place || ': generic_types', '[]');
begin
    if v_type in ('list', 'map') and jsonb_array_length(v_generics) = 1 then
        return format('%s<%s>', v_type, permissions._fga_parameter_type(v_generics -> 0, place));
    elsif v_type in ('bool', 'string', 'int', 'uint', 'double', 'duration', 'timestamp', 'ipaddress', 'any')
        and v_generics = '[]'
    then
        return v_type;
    end if;
    perform permissions._fga_fail(2056, '%s has the unsupported type %s', place, declaration::text);
end
$$;

-- Validates and compiles a model's condition, and gives the id of its definition.
create function permissions._fga_define_condition(name text, definition jsonb) returns integer
language plpgsql as $$
declare
    v_place text := format('condition %L', name);
    v_expression text :=
        permissions._fga_json(definition -> 'expression', 'string', v_place || ': expression') #>> '{}';
    v_declared jsonb := permissions._fga_json(definition -> 'parameters', 'object', v_place || ': parameters', '{}');
    v_parameters jsonb;
    v_id integer;
begin
    if exists (
        select from (select name union all select jsonb_object_keys(v_declared)) n (word)
        where not permissions._fga_is_name(n.word, 50)
    ) then
        perform permissions._fga_fail(2000,
            '%s: names take 1 to 50 characters, without ":", "#", "@" or white space', v_place);
    elsif definition ->> 'name' is distinct from name then
        perform permissions._fga_fail(2056, '%s calls itself %L', v_place, definition ->> 'name');
    elsif octet_length(v_expression) > 512 then
        perform permissions._fga_fail(2000, '%s: the expression is longer than 512 bytes', v_place);
    elsif (select count(*) from jsonb_object_keys(v_declared)) > 25 then
        perform permissions._fga_fail(2000, '%s has more than 25 parameters', v_place);
    end if;

    select coalesce(jsonb_object_agg(p.key,
        permissions._fga_parameter_type(p.value, format('%s: parameter %L', v_place, p.key))), '{}')
    into v_parameters
    from jsonb_each(v_declared) p;

    select c.id into v_id
    from permissions._fga_conditions c
    where c.expression = v_expression and c.parameters = v_parameters;
    if not found then
        insert into permissions._fga_conditions (parameters, expression, compiled)
        values (v_parameters, v_expression, permissions._fga_cel_compile(v_expression, v_parameters, v_place))
        returning id into v_id;
    end if;
    return v_id;
end
$$;

-- The first key of a stored context that the definition does not declare, or whose value is of another type.
create function permissions._fga_misfit(definition integer, stored jsonb) returns text
language plpgsql stable as $$
begin
    return (
        select s.key
        from permissions._fga_conditions c, jsonb_each(stored) s
        where c.id = definition and permissions._fga_cel_import(s.value, c.parameters ->> s.key) is null
        limit 1);
end
$$;

-- Whether the condition holds; null if it cannot be evaluated. Stored values prevail over requested
-- ones, and a stored context that no longer fits the definition makes the tuple count as absent.
create function permissions._fga_evaluate(definition integer, stored jsonb, requested jsonb) returns boolean
language plpgsql stable as $$
declare
    v_arguments jsonb := '{}';
    v_name text;
    v_value jsonb;
    v_complete boolean := true;
    v_undeclared jsonb := coalesce(stored, '{}');
begin
    for v_name, v_value in
        select p.key, permissions._fga_cel_import(coalesce(stored -> p.key, requested -> p.key), p.value)
        from permissions._fga_conditions c, jsonb_each_text(c.parameters) p
        where c.id = definition
    loop
        if v_value is null and stored ? v_name then
            return false;
        end if;
        v_complete := v_complete and v_value is not null;
        v_arguments := v_arguments || jsonb_build_object(v_name, v_value);
        v_undeclared := v_undeclared - v_name;
    end loop;
    return case
        when v_undeclared <> '{}' then false
        when v_complete then permissions._fga_run_condition(v_arguments, definition)
    end;
end
$$;

-- Says why _fga_evaluate gave null.
create function permissions._fga_failure(name text, definition integer, context jsonb) returns text
language plpgsql stable as $$
begin
    return format('condition %L cannot be evaluated: %s', name, (
        select coalesce(
            string_agg(format('parameter %L %s', p.key,
                case when context ? p.key then 'is no ' || p.value else 'is missing' end), ', '),
            'the expression fails on these values, or takes more than 100 steps')
        from permissions._fga_conditions c, jsonb_each_text(c.parameters) p
        where c.id = definition and permissions._fga_cel_import(context -> p.key, p.value) is null));
end
$$;

-- Whether a tuple counts for a rule that admits these conditions; null if its condition fails.
create function permissions._fga_holds(admitted jsonb, verdict smallint, name text, stored jsonb, requested jsonb)
returns boolean
language sql stable
return case
    when verdict = 0 then admitted ? ''
    when not admitted ? name then false
    when abs(verdict) = (admitted -> name)::integer then verdict > 0
    else permissions._fga_evaluate((admitted -> name)::integer, stored, requested)
end;

-- The same for compiled queries, which read only the index and come here when its verdict is of no use.
create function permissions._fga_stored_holds(rule integer, of_kind integer, subject bytea, object bytea)
returns boolean
language plpgsql stable as $$
declare
    v_admitted jsonb := (select r.conditions from permissions._fga_rules r where r.id = rule);
begin
    -- The program can be newer than the statement's snapshot. Not knowing its rule must never grant.
    if v_admitted is null then
        return null;
    end if;
    return (
        select permissions._fga_holds(v_admitted, t.verdict, t.condition, t.context, null)
        from permissions._fga_tuples t
        where t.kind = of_kind and t.packed_subject = subject and t.packed_object = object);
end
$$;
