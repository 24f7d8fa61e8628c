-- CEL's operators at run time. A value of type `any` can turn out to be anything, so each tests
-- the types it is given.

create function permissions._fga_cel_is_numeric(type text) returns boolean
language sql immutable
return type in ('int', 'uint', 'double');

create function permissions._fga_cel_equal(a jsonb, b jsonb) returns boolean
language plpgsql immutable strict as $$
declare
    v_a text := permissions._fga_cel_type(a);
    v_b text := permissions._fga_cel_type(b);
begin
    if a = b then
        return true;
    elsif permissions._fga_cel_is_numeric(v_a) and permissions._fga_cel_is_numeric(v_b) then
        return permissions._fga_cel_amount(a) = permissions._fga_cel_amount(b);
    elsif v_a = 'list' and v_b = 'list' then
        return not exists (
            select from rows from (jsonb_array_elements(a), jsonb_array_elements(b)) e (x, y)
            where permissions._fga_cel_equal(e.x, e.y) is not true);
    elsif v_a = 'map' and v_b = 'map' then
        return not exists (
            select from jsonb_each(a -> 'map') x full join jsonb_each(b -> 'map') y using (key)
            where permissions._fga_cel_equal(x.value, y.value) is not true);
    end if;
    return false;
end
$$;

create function permissions._fga_cel_compare(operator text, a jsonb, b jsonb) returns jsonb
language plpgsql immutable strict as $$
declare
    v_a text := permissions._fga_cel_type(a);
    v_b text := permissions._fga_cel_type(b);
    v_order numeric;
begin
    if operator in ('==', '!=') then
        return to_jsonb(permissions._fga_cel_equal(a, b) = (operator = '=='));
    elsif v_a = v_b and v_a in ('string', 'bool') then
        v_order := case when a = b then 0 when (a #>> '{}') collate "C" < b #>> '{}' then -1 else 1 end;
    elsif v_a = v_b or permissions._fga_cel_is_numeric(v_a) and permissions._fga_cel_is_numeric(v_b) then
        v_order := permissions._fga_cel_amount(a) - permissions._fga_cel_amount(b);
    end if;
    return to_jsonb(case operator
        when '<' then v_order < 0 when '<=' then v_order <= 0 when '>' then v_order > 0 else v_order >= 0
    end);
end
$$;

create function permissions._fga_cel_double_arithmetic(operator text, x float8, y float8) returns jsonb
language plpgsql immutable strict as $$
begin
    return to_jsonb(case operator when '+' then x + y when '-' then x - y when '*' then x * y when '/' then x / y end);
exception
    when division_by_zero then
        return null;
    when numeric_value_out_of_range then
        -- PostgreSQL also refuses a result that is too near to zero.
        return case when operator = '*' and abs(x) < 1 or operator = '/' and abs(y) > 1 then '0'::jsonb end;
end
$$;

create function permissions._fga_cel_arithmetic(operator text, a jsonb, b jsonb) returns jsonb
language plpgsql immutable strict as $$
declare
    v_types text := permissions._fga_cel_type(a) || ' ' || permissions._fga_cel_type(b);
    x numeric := permissions._fga_cel_amount(a);
    y numeric := permissions._fga_cel_amount(b);
begin
    if v_types = 'double double' then
        return permissions._fga_cel_double_arithmetic(operator, x, y);
    elsif v_types = 'string string' and operator = '+' then
        return to_jsonb((a #>> '{}') || (b #>> '{}'));
    elsif v_types = 'list list' and operator = '+' then
        return a || b;
    end if;
    return permissions._fga_cel_number(
        case
            when v_types in ('int int', 'uint uint') then permissions._fga_cel_type(a)
            when operator || v_types in ('+timestamp duration', '+duration timestamp', '-timestamp duration')
                then 'timestamp'
            when operator || v_types in ('+duration duration', '-duration duration', '-timestamp timestamp')
                then 'duration'
        end,
        case operator
            when '+' then x + y when '-' then x - y when '*' then x * y
            when '/' then div(x, nullif(y, 0)) else mod(x, nullif(y, 0))
        end);
end
$$;

create function permissions._fga_cel_negate(operator text, a jsonb) returns jsonb
language sql immutable strict
return case
    when operator = '!' then to_jsonb(not permissions._fga_cel_truth(a))
    when permissions._fga_cel_type(a) in ('int', 'double', 'duration')
        then permissions._fga_cel_number(permissions._fga_cel_type(a), -permissions._fga_cel_amount(a))
end;

-- `item in container`, and `container[item]`.
create function permissions._fga_cel_contains(operator text, item jsonb, container jsonb) returns jsonb
language sql immutable strict
return to_jsonb(case permissions._fga_cel_type(container)
    when 'list' then exists (select from jsonb_array_elements(container) e where permissions._fga_cel_equal(e, item))
    when 'map' then container -> 'map' ? item::text
end);

create function permissions._fga_cel_index(operator text, container jsonb, item jsonb) returns jsonb
language plpgsql immutable strict as $$
declare
    v_position numeric := permissions._fga_cel_amount(item);
begin
    if jsonb_typeof(container) <> 'array' then
        return container -> 'map' -> item::text;
    elsif permissions._fga_cel_is_numeric(permissions._fga_cel_type(item))
        and v_position = trunc(v_position) and v_position between 0 and jsonb_array_length(container)
    then
        return container -> v_position::integer;
    end if;
    return null;
end
$$;

-- What a macro runs over: a list's items or a map's keys. It fails if they, times the `steps` of the
-- macros around it, exceed the 100 steps that an evaluation may take.
create function permissions._fga_cel_range(container jsonb, steps integer) returns jsonb[]
language plpgsql immutable strict as $$
declare
    v_items jsonb[] := case permissions._fga_cel_type(container)
        when 'list' then array(select jsonb_array_elements(container))
        when 'map' then array(select jsonb_object_keys(container -> 'map')::jsonb)
    end;
begin
    return case when cardinality(v_items)::bigint * steps <= 100 then v_items end;
end
$$;

-- A macro's value. Each item has a test and a result; `filter` is `map` with the item as its result.
create function permissions._fga_cel_fold(macro text, items jsonb[], tests boolean[], results jsonb[]) returns jsonb
language sql immutable
return case
    when items is null then null
    when macro = 'all' then to_jsonb(true = all (coalesce(tests, '{}')))
    when macro = 'exists' then to_jsonb(true = any (coalesce(tests, '{}')))
    when array_position(tests, null) is not null then null
    when macro = 'exists_one' then to_jsonb(coalesce(cardinality(array_positions(tests, true)), 0) = 1)
    else permissions._fga_cel_list(array(select e.result from unnest(tests, results) e (test, result) where e.test))
end;
