-- A Cedar value is held as its JSON form, made canonical so that equal values are equal jsonb.

-- One of boolean, number, string, array (a set), record, entity, ip, decimal, datetime and duration; null for null.
create function permissions._cedar_kind(value jsonb) returns text
language sql immutable
return case
    when jsonb_typeof(value) <> 'object' then jsonb_typeof(value)
    when value ? '__entity' and value - '__entity' = '{}' then 'entity'
    when value ? '__extn' and value - '__extn' = '{}' then value #>> '{__extn,fn}'
    when value is not null then 'record'
end;

-- Whether this number fits Cedar's 64 bits.
create function permissions._cedar_is_long(number numeric) returns boolean
language sql immutable
return number between -9223372036854775808 and 9223372036854775807;

-- The set of these canonical values.
create function permissions._cedar_set(items jsonb[]) returns jsonb
language plpgsql immutable as $$
begin
    return to_jsonb(array(select item from unnest(items) item group by item order by item::text collate "C"));
end $$;

-- The canonical text of an address or range, or null. Cedar is stricter than inet: it has no short forms, no leading
-- zeros and no IPv4 inside IPv6.
create function permissions._cedar_ip(address text) returns text
language plpgsql stable as $$
declare
    octets text[];
begin
    if address collate "C"
            !~ '^((0|[1-9]\d{0,2})(\.(0|[1-9]\d{0,2})){3}|[0-9a-fA-F]*:[0-9a-fA-F:]*)(/(0|[1-9]\d{0,2}))?$'
        or address ~ '[^:]:(/|$)' or not pg_input_is_valid(address, 'inet') then
        return null;
    end if;
    address := abbrev(address::inet);
    octets := regexp_match(address, '^(.*:)(\d+)\.(\d+)\.(\d+)\.(\d+)(.*)$');
    return coalesce(
        octets[1] || to_hex(octets[2]::integer * 256 + octets[3]::integer) || ':'
            || to_hex(octets[4]::integer * 256 + octets[5]::integer) || octets[6],
        address);
end $$;

-- The value of an extension function, such as ip(arg), or null if the text is not one.
create function permissions._cedar_extension(fn text, arg text) returns jsonb
language plpgsql stable as $$
declare
    canonical text;
begin
    if fn = 'ip' then
        canonical := permissions._cedar_ip(arg);
    elsif fn = 'decimal' and arg ~ '^-?0*[0-9]{1,15}\.[0-9]{1,4}$' then
        canonical := case when permissions._cedar_is_long(arg::numeric * 10000) then round(arg::numeric, 4) end;
    elsif fn in ('datetime', 'duration') then
        return permissions._cedar_time(fn, permissions._cedar_parse_time(fn, arg));
    end if;
    return case when canonical is not null
        then jsonb_build_object('__extn', jsonb_build_object('fn', fn, 'arg', canonical)) end;
end $$;

-- The canonical form of a value from outside. What is no value raises the error of this code and context.
create function permissions._cedar_value(value jsonb, depth integer, code text, context text) returns jsonb
language plpgsql stable as $$
declare
    kind text := jsonb_typeof(value);
    result jsonb;
begin
    if kind in ('string', 'boolean') then
        return value;
    elsif kind = 'number' then
        result := case when scale(value::numeric) = 0 and permissions._cedar_is_long(value::numeric) then value end;
    elsif kind = 'array' then
        perform permissions._cedar_limit('value_depth', depth, 32);
        return permissions._cedar_set(array(
            select permissions._cedar_value(item, depth + 1, code, context) from jsonb_array_elements(value) item));
    elsif kind = 'object' then
        if value ? '__entity' and value - '__entity' = '{}' then
            result := case when permissions._cedar_json_key(value -> '__entity') is not null
                then jsonb_build_object('__entity', permissions._cedar_key_json(permissions._cedar_value_key(value)))
            end;
        elsif value ? '__extn' and value - '__extn' = '{}' then
            result := case when jsonb_typeof(value #> '{__extn,arg}') = 'string'
                then permissions._cedar_extension(value #>> '{__extn,fn}', value #>> '{__extn,arg}') end;
        else
            perform permissions._cedar_limit('value_depth', depth, 32);
            return permissions._cedar_record(value, depth, code, context);
        end if;
    end if;
    if result is null then
        perform permissions._cedar_fail(code, context, format('%s is not a Cedar value', left(value::text, 200)),
            'Use booleans, 64-bit integers, strings, arrays, objects, {"__entity": ...} and {"__extn": ...}.');
    end if;
    return result;
end $$;

-- As _cedar_value, for an object of named values: attributes, tags, a context or a record.
create function permissions._cedar_record(fields jsonb, depth integer, code text, context text) returns jsonb
language plpgsql stable as $$
begin
    if jsonb_typeof(fields) <> 'object' then
        perform permissions._cedar_fail(code, context, format('%s is not a JSON object', left(fields::text, 200)),
            'Attributes, tags and a context are objects of named values.');
    end if;
    return (
        select coalesce(jsonb_object_agg(f.key, permissions._cedar_value(f.value, depth + 1, code, context)), '{}')
        from jsonb_each(fields) f);
end $$;
