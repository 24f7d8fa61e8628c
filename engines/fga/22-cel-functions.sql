-- CEL's functions and methods at run time.

create function permissions._fga_cel_local_time(seconds numeric) returns timestamp
language sql immutable
return timestamp 'epoch' + make_interval(days => div(seconds, 86400)::integer, secs => mod(seconds, 86400));

create function permissions._fga_cel_text(value jsonb) returns text
language sql stable strict
return case permissions._fga_cel_type(value)
    when 'bool' then value::text
    when 'double' then value::float8::text
    when 'int' then value ->> 'int'
    when 'uint' then value ->> 'uint'
    when 'duration' then (value ->> 'duration') || 's'
    when 'timestamp' then rtrim(rtrim(to_char(
        permissions._fga_cel_local_time((value -> 'timestamp')::numeric), 'YYYY-MM-DD"T"HH24:MI:SS.US'), '0'), '.')
        || 'Z'
end;

-- int(x), uint(x), double(x), string(x), bool(x), timestamp(x), duration(x) and ipaddress(x).
create function permissions._fga_cel_convert(type text, value jsonb) returns jsonb
language plpgsql immutable strict as $$
declare
    v_from text := permissions._fga_cel_type(value);
    v_text text := value #>> '{}';
begin
    if v_from = type then
        return value;
    elsif type = 'string' then
        return to_jsonb(permissions._fga_cel_text(value));
    elsif v_from <> 'string' then
        return case
            when permissions._fga_cel_is_numeric(type) and permissions._fga_cel_is_numeric(v_from)
                or (type, v_from) = ('timestamp', 'int')
                then permissions._fga_cel_number(type, permissions._fga_cel_amount(value))
            when (type, v_from) = ('int', 'timestamp')
                then permissions._fga_cel_number(type, floor(permissions._fga_cel_amount(value)))
        end;
    elsif type = 'timestamp' then
        return permissions._fga_cel_parse_timestamp(v_text);
    elsif type = 'duration' then
        return permissions._fga_cel_parse_duration(v_text);
    elsif type = 'ipaddress' then
        return nullif(jsonb_build_object(type, permissions._fga_cel_parse_address(v_text)), '{"ipaddress": null}');
    elsif type = 'bool' then
        return case when v_text ~ '^([1tT0fF]|[tT]rue|TRUE|[fF]alse|FALSE)$' then to_jsonb(v_text::boolean) end;
    end if;
    return case when type = 'double' or v_text ~ '^[+-]?[0-9]+$'
        then permissions._fga_cel_number(type, permissions._fga_cel_parse_number(v_text)) end;
end
$$;

create function permissions._fga_cel_size(name text, value jsonb) returns jsonb
language sql immutable strict
return permissions._fga_cel_number('int', case permissions._fga_cel_type(value)
    when 'string' then length(value #>> '{}')
    when 'list' then jsonb_array_length(value)
    when 'map' then (select count(*) from jsonb_object_keys(value -> 'map'))
end);

-- An RE2 pattern in PostgreSQL's dialect, or null if it uses what the two do not share.
create function permissions._fga_cel_pattern(pattern text) returns text
language sql immutable strict
return (
    select case when count(p.piece) = count(*) and octet_length(pattern) <= 4096
        then '(?s)' || coalesce(string_agg(p.piece, '' order by m.position), '') end
    from
        regexp_matches(regexp_replace(pattern, '^\(\?s\)', ''),
            '\\x[0-9a-fA-F]{2}|\\.|\[\^?\]?(?:[^]\\]|\\.)*\]|\(\?P?<\w+>|\(\?.|.', 'g')
            with ordinality m (token, position),
        lateral (select m.token[1] collate "C") t (token),
        lateral (
            select case
                when t.token = '.' and pattern not like '(?s)%' then '[^\n]'
                when t.token = '\b' then '\y'
                when t.token = '\B' then '\Y'
                when t.token = '\z' then '\Z'
                when t.token ~ '^\(\?P?<\w+>$' then '('
                when t.token in ('\A', '(?:') then t.token
                when t.token ~ '^\(\?|^\[.*\[[:.=]' then null
                -- Any other escape that is a letter or a digit means something else here, or nothing.
                when t.token !~ '^(?:[^\\]|\\[^0-9A-Za-z]|\\[adDfnrsStvwW]|\\x[0-9a-fA-F]{2})*$' then null
                else regexp_replace(t.token, '((?<!\\)(?:\\\\)*)\\x', '\1\\u00', 'g')
            end
        ) p (piece)
);

create function permissions._fga_cel_matches(input text, pattern text) returns boolean
language plpgsql immutable strict as $$
begin
    return input collate "C" ~ permissions._fga_cel_pattern(pattern);
exception when invalid_regular_expression then
    return null;
end
$$;

create function permissions._fga_cel_string_test(name text, value jsonb, argument jsonb) returns jsonb
language sql immutable strict
return case when jsonb_typeof(value) = 'string' and jsonb_typeof(argument) = 'string' then to_jsonb(case name
    when 'contains' then strpos(value #>> '{}', argument #>> '{}') > 0
    when 'startsWith' then starts_with(value #>> '{}', argument #>> '{}')
    when 'endsWith' then right(value #>> '{}', length(argument #>> '{}')) = argument #>> '{}'
    when 'matches' then permissions._fga_cel_matches(value #>> '{}', argument #>> '{}')
end) end;

create function permissions._fga_cel_in_cidr(name text, address jsonb, network jsonb) returns jsonb
language plpgsql immutable strict as $$
declare
    v_network text := network #>> '{}';
begin
    if v_network ~ '^[^/]+/(0|[1-9][0-9]*)$' and pg_input_is_valid(v_network, 'inet')
        and permissions._fga_cel_parse_address(split_part(v_network, '/', 1)) is not null
    then
        return to_jsonb((address ->> 'ipaddress')::inet <<= v_network::inet);
    end if;
    return null;
end
$$;

-- The seconds that a zone, a name or an offset such as -08:00, is ahead of UTC at a time.
create function permissions._fga_cel_zone_offset(zone text, utc timestamp) returns numeric
language plpgsql immutable strict as $$
begin
    if zone ~ '^[+-]?([01]?[0-9]|2[0-3]):[0-5][0-9]$' then
        return extract(epoch from zone::interval);
    elsif zone ~ '^[A-Za-z_]+(/[A-Za-z0-9_+-]+)*$' then
        return extract(epoch from (utc at time zone 'UTC' at time zone zone) - utc);
    end if;
    return null;
exception when invalid_parameter_value then
    return null;
end
$$;

-- getHours and the like: a field of a timestamp, or the whole of a duration in that unit.
create function permissions._fga_cel_time_part(name text, value jsonb, zone jsonb default '"0:00"') returns jsonb
language plpgsql immutable strict as $$
declare
    v_seconds numeric := value -> 'timestamp';
    v_time timestamp := permissions._fga_cel_local_time(
        v_seconds + permissions._fga_cel_zone_offset(zone #>> '{}', permissions._fga_cel_local_time(v_seconds)));
begin
    if v_seconds is null then
        return permissions._fga_cel_number('int', div((value -> 'duration')::numeric, case name
            when 'getHours' then 3600 when 'getMinutes' then 60 when 'getSeconds' then 1
            when 'getMilliseconds' then 0.001
        end));
    end if;
    return permissions._fga_cel_number('int', case name
        when 'getFullYear' then extract(year from v_time)
        when 'getMonth' then extract(month from v_time) - 1
        when 'getDayOfYear' then extract(doy from v_time) - 1
        when 'getDayOfMonth' then extract(day from v_time) - 1
        when 'getDate' then extract(day from v_time)
        when 'getDayOfWeek' then extract(dow from v_time)
        when 'getHours' then extract(hour from v_time)
        when 'getMinutes' then extract(minute from v_time)
        when 'getSeconds' then extract(second from v_time)
        when 'getMilliseconds' then mod(extract(milliseconds from v_time), 1000)
    end);
end
$$;
