-- Raises the error of this code. Its DETAIL is `cedar:CODE`, then the context.
create function permissions._cedar_fail(code text, context text, message text, hint text) returns void
language plpgsql as $$
begin
    raise exception using
        errcode = case code
            when 'null_argument' then '22004'
            when 'id_in_use' then '23505'
            when 'template_in_use' then '2BP01'
            when 'concurrent_update' then '40001'
            when 'parse_error' then '42601'
            when 'unsupported' then '0A000'
            when 'limit_exceeded' then '54000'
            else '22023'
        end,
        message = message,
        detail = concat_ws(' ', 'cedar:' || code, context),
        hint = hint;
end $$;

-- One `name='value'` of a DETAIL.
create function permissions._cedar_pair(name text, value text) returns text
language sql immutable
return name || '=''' || replace(value, '''', '''''') || '''';

-- Raises null_argument if the value is null.
create function permissions._cedar_require(argument text, value anyelement) returns void
language plpgsql as $$
begin
    if value is null then
        perform permissions._cedar_fail('null_argument', permissions._cedar_pair('argument', argument),
            format('%s must not be null', argument), format('Pass a value for %s.', argument));
    end if;
end $$;

-- Raises limit_exceeded if the amount is above the maximum.
create function permissions._cedar_limit(name text, amount bigint, maximum integer) returns void
language plpgsql as $$
begin
    if amount > maximum then
        perform permissions._cedar_fail('limit_exceeded', permissions._cedar_pair('limit', name),
            format('the limit %s is %s, and this call needs at least %s', name, maximum, amount),
            'Shorten the input, or split it over several calls.');
    end if;
end $$;

-- Refuses, by name, a part of Cedar that this engine leaves out.
create function permissions._cedar_unsupported(feature text, hint text) returns void
language plpgsql as $$
begin
    perform permissions._cedar_fail('unsupported', permissions._cedar_pair('feature', feature),
        format('this Cedar engine does not support %s', feature), hint);
end $$;

-- Raises a serialization failure, which tells the caller to try again.
create function permissions._cedar_retry(message text) returns void
language plpgsql as $$
begin
    perform permissions._cedar_fail('concurrent_update', null, message, 'Run the transaction again.');
end $$;
