-- Cedar's datetime and duration. Both are 64-bit numbers of milliseconds, a datetime's counted from 1970 in UTC.
-- Dates are worked out 400 years late, which is a whole cycle of the calendar, as PostgreSQL has no year 0.

-- The milliseconds of datetime(arg) or duration(arg), or null if the text is not one.
create function permissions._cedar_parse_time(fn text, arg text) returns numeric
language plpgsql stable as $$
declare
    part text[];
    day text;
begin
    if fn = 'duration' then
        part := regexp_match(arg collate "C", '^(-?)(?=.)(?:0*(\d{1,20})d)?(?:0*(\d{1,20})h)?(?:0*(\d{1,20})m)?'
            '(?:0*(\d{1,20})s)?(?:0*(\d{1,20})ms)?$');
        return (part[1] || '1')::integer * (
            select sum(amount::numeric * unit)
            from unnest(part[2:], '{86400000,3600000,60000,1000,1}'::integer[]) as p (amount, unit));
    end if;
    part := regexp_match(arg collate "C", '^(\d{4})(-\d\d-\d\d)'
        '(?:T((?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{3})?)(?:Z|([+-](?:[01]\d|2[0-3]))([0-5]\d)))?$');
    day := lpad((part[1]::integer + 400)::text, 5, '0') || part[2];
    if pg_input_is_valid(day, 'date') is not true then
        return null;
    end if;
    return trunc(1000 * extract(epoch from (day::date - date '2370-01-01') * interval '24 hours'
        + coalesce(part[3]::interval, '0') - coalesce((part[4] || ':' || part[5])::interval, '0')));
end $$;

-- The datetime or duration of so many milliseconds, or null if they do not fit. Arithmetic can leave the years that
-- a datetime's text can name, and such a value holds the bare number.
create function permissions._cedar_time(fn text, millis numeric) returns jsonb
language plpgsql stable as $$
declare
    moment timestamp;
    arg text := trunc(millis) || case fn when 'duration' then 'ms' else '' end;
begin
    if permissions._cedar_is_long(millis) is not true then
        return null;
    elsif fn = 'datetime' and millis between -62167219200000 and 253402300799999 then
        moment := date '2370-01-01' + div(millis, 86400000)::integer + mod(millis, 86400000) * interval '1 ms';
        arg := lpad((extract(year from moment) - 400)::text, 4, '0') || to_char(moment, '-MM-DD"T"HH24:MI:SS.MS"Z"');
    end if;
    return jsonb_build_object('__extn', jsonb_build_object('fn', fn, 'arg', arg));
end $$;

-- The milliseconds of a canonical datetime or duration.
create function permissions._cedar_millis(value jsonb) returns numeric
language sql stable
return case
    when value #>> '{__extn,arg}' like '%Z' then permissions._cedar_parse_time('datetime', value #>> '{__extn,arg}')
    else rtrim(value #>> '{__extn,arg}', 'ms')::numeric
end;

-- Applies an operation to operands of these kinds, which are datetimes and durations. `value` and `failure` are both
-- null if it does not apply to them.
create function permissions._cedar_apply_time(
    op text, kinds text, a jsonb, b jsonb, out value jsonb, out failure text)
language plpgsql stable as $$
declare
    x numeric := permissions._cedar_millis(a);
    y numeric := permissions._cedar_millis(b);
    time_of_day numeric := mod(mod(x, 86400000) + 86400000, 86400000);
begin
    if op || ' ' || kinds in ('offset datetime duration', 'durationSince datetime datetime', 'toDate datetime') then
        value := permissions._cedar_time(case op when 'durationSince' then 'duration' else 'datetime' end,
            case op when 'offset' then x + y when 'durationSince' then x - y else x - time_of_day end);
        failure := case when value is null then format('extension_error: the result of `%s` is out of range', op) end;
    elsif kinds in ('datetime datetime', 'duration duration') then
        value := to_jsonb(case op when '<' then x < y when '<=' then x <= y when '>' then x > y when '>=' then x >= y end);
    elsif kinds = 'duration' then
        value := to_jsonb(div(x, case op
            when 'toMilliseconds' then 1 when 'toSeconds' then 1000 when 'toMinutes' then 60000
            when 'toHours' then 3600000 when 'toDays' then 86400000
        end));
    elsif op || ' ' || kinds = 'toTime datetime' then
        value := permissions._cedar_time('duration', time_of_day);
    end if;
end $$;
