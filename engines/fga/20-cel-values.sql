-- CEL values at run time, all of them jsonb.
--
-- bool, string, double, list and null are their JSON selves. The others are tagged: {"int": 1},
-- {"uint": 1}, {"timestamp": seconds since 1970}, {"duration": seconds}, {"ipaddress": "10.0.0.1"}
-- and {"map": {key as JSON text: value}}.
--
-- A failed evaluation is SQL's null and never an exception. SQL's `and` and `or` then absorb it
-- just as CEL's && and || absorb an error.

create function permissions._fga_cel_type(value jsonb) returns text
language sql immutable
return case jsonb_typeof(value)
    when 'object' then jsonb_path_query_first(value, '$.keyvalue().key') #>> '{}'
    when 'boolean' then 'bool'
    when 'number' then 'double'
    when 'array' then 'list'
    else jsonb_typeof(value)
end;

create function permissions._fga_cel_truth(value jsonb) returns boolean
language sql immutable
return case value when 'true' then true when 'false' then false end;

-- The number inside an int, uint, double, timestamp or duration.
create function permissions._fga_cel_amount(value jsonb) returns numeric
language plpgsql immutable strict as $$
begin
    if jsonb_typeof(value) = 'number' then
        return value;
    end if;
    return coalesce(value -> 'int', value -> 'timestamp', value -> 'duration', value -> 'uint');
end
$$;

-- The value of this type with this number inside, or null if the type cannot hold it.
create function permissions._fga_cel_number(type text, amount numeric) returns jsonb
language plpgsql immutable strict as $$
begin
    if type = 'double' then
        -- By way of text, as the direct cast to numeric keeps only 15 digits.
        return case
            when abs(amount) < 2.5e-324 then '0'
            when abs(amount) <= 1.7976931348623158e308 then to_jsonb(amount::float8::text::numeric)
        end;
    end if;
    amount := trim_scale(trunc(amount, case type when 'timestamp' then 6 when 'duration' then 9 else 0 end));
    if (case type
        when 'int' then amount between -9223372036854775808 and 9223372036854775807
        when 'uint' then amount between 0 and 18446744073709551615
        when 'timestamp' then amount between -62135596800 and 253402300799.999999
        when 'duration' then amount between -9223372036.854775808 and 9223372036.854775807
    end) then
        return jsonb_build_object(type, amount);
    end if;
    return null;
end
$$;

-- A decimal number in text, or null.
create function permissions._fga_cel_parse_number(input text) returns numeric
language sql immutable
return case when input ~ '^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,4})?$' and length(input) < 1000
    then input::numeric end;

-- RFC 3339. PostgreSQL's own reader accepts far more, such as 'now', but no offset beyond 15:59.
create function permissions._fga_cel_parse_timestamp(input text) returns jsonb
language plpgsql immutable strict as $$
declare
    v_zone text := case when right(input, 1) = 'Z' then 'Z' else right(input, 6) end;
begin
    if input collate "C" !~ ('^\d{4}-\d\d-\d\dT(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?'
            || '(?:Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)$')
        or not pg_input_is_valid(left(input, 10), 'date')
    then
        return null;
    end if;
    return permissions._fga_cel_number('timestamp',
        extract(epoch from left(input, 19)::timestamp)
        + ('0' || left(substr(left(input, -length(v_zone)), 20), 7))::numeric
        - case v_zone when 'Z' then 0 else extract(epoch from v_zone::interval) end);
end
$$;

-- A duration as Go writes it: 1h30m, -1.5s, 0.
create function permissions._fga_cel_parse_duration(input text) returns jsonb
language sql immutable strict
return case when length(input) < 1000
    and input ~ '^[+-]?(0|(([0-9]+\.?[0-9]*|\.[0-9]+)([num\u00b5\u03bc]?s|m|h))+)$'
then (
    select permissions._fga_cel_number('duration',
        case when input like '-%' then -1 else 1 end * coalesce(sum(part[1]::numeric * case part[2]
            when 'h' then 3600 when 'm' then 60 when 's' then 1 when 'ms' then 1e-3 when 'ns' then 1e-9 else 1e-6
        end), 0))
    from regexp_matches(input, '([0-9.]+)([^0-9.]+)', 'g') part
) end;

-- One address. inet alone would also take a mask, leading zeros and a trailing dot.
create function permissions._fga_cel_parse_address(input text) returns inet
language plpgsql immutable strict as $$
begin
    if input ~ '^((0|[1-9][0-9]*)(\.(0|[1-9][0-9]*)){3}|[0-9a-fA-F]*:[0-9a-fA-F:.]+)$'
        and pg_input_is_valid(input, 'inet')
    then
        return input::inet;
    end if;
    return null;
end
$$;

-- A list or a map of these values, or null if any of them failed or a key is repeated.
create function permissions._fga_cel_list(items jsonb[]) returns jsonb
language sql immutable strict
return case when array_position(items, null) is null then to_jsonb(items) end;

create function permissions._fga_cel_map(keys jsonb[], items jsonb[]) returns jsonb
language sql immutable strict
return (
    select jsonb_build_object('map', coalesce(jsonb_object_agg(coalesce(e.key::text, ''), e.item), '{}'))
    from unnest(keys, items) e (key, item)
    having count(distinct e.key) = count(*) and count(e.item) = count(*)
);

-- A context's JSON as a value of the parameter's type, or null if it is no such value.
create function permissions._fga_cel_import(value jsonb, type text) returns jsonb
language plpgsql immutable strict as $$
declare
    v_json text := jsonb_typeof(value);
    v_item_type text;
    v_amount numeric;
begin
    if type in ('timestamp', 'duration', 'ipaddress') and v_json = 'string' then
        return permissions._fga_cel_convert(type, value);
    elsif type in ('int', 'uint', 'double') and v_json in ('number', 'string') or type = 'any' and v_json = 'number'
    then
        v_amount := permissions._fga_cel_parse_number(value #>> '{}');
        return case
            when type in ('double', 'any') then permissions._fga_cel_number('double', v_amount)
            when v_amount = trunc(v_amount) then permissions._fga_cel_number(type, v_amount)
        end;
    elsif v_json in ('boolean', 'string', 'null') then
        return case when type in ('any', permissions._fga_cel_type(value)) then value end;
    end if;

    v_item_type := coalesce(substring(type from '<(.*)>'), 'any');
    if v_json = 'array' and (type = 'any' or type like 'list<%') then
        return permissions._fga_cel_list(array(
            select permissions._fga_cel_import(item, v_item_type) from jsonb_array_elements(value) item));
    elsif v_json = 'object' and (type = 'any' or type like 'map<%') then
        return (
            select permissions._fga_cel_map(
                coalesce(array_agg(to_jsonb(e.key)), '{}'),
                coalesce(array_agg(permissions._fga_cel_import(e.item, v_item_type)), '{}'))
            from jsonb_each(value) e (key, item));
    end if;
    return null;
end
$$;
