-- An operation that fails does not raise: it sets `failure` to a code, a colon and the cause.

-- The failure of an operation that was given values of the wrong kind. `b` is null if it takes one.
create function permissions._cedar_type_error(op text, a jsonb, b jsonb) returns text
language plpgsql stable as $$
begin
    return format('type_error: `%s` does not apply to %s', op, replace(replace(
        concat_ws(' and ', permissions._cedar_kind(a), permissions._cedar_kind(b)), 'array', 'set'), 'number', 'long'));
end $$;

-- The keys on the right of `in`, or null unless it is an entity or a set of entities.
create function permissions._cedar_keys(value jsonb) returns text[]
language plpgsql stable as $$
declare
    keys text[] := '{}';
    item jsonb;
begin
    if jsonb_typeof(value) <> 'array' then
        value := jsonb_build_array(value);
    end if;
    for i in 0..jsonb_array_length(value) - 1 loop
        item := value -> i;
        if permissions._cedar_kind(item) <> 'entity' then
            return null;
        end if;
        keys := keys || permissions._cedar_value_key(item);
    end loop;
    return keys;
end $$;

-- Applies an operation that needs nothing but its operands.
create function permissions._cedar_apply(op text, a jsonb, b jsonb, out value jsonb, out failure text)
language plpgsql stable as $$
declare
    kinds text := concat_ws(' ', permissions._cedar_kind(a), permissions._cedar_kind(b));
    x text := a #>> '{__extn,arg}';
    y text := b #>> '{__extn,arg}';
begin
    if kinds in ('number', 'number number') then
        value := case op
            when '<' then to_jsonb(a < b)
            when '<=' then to_jsonb(a <= b)
            when '>' then to_jsonb(a > b)
            when '>=' then to_jsonb(a >= b)
            when '+' then to_jsonb(a::numeric + b::numeric)
            when '-' then to_jsonb(a::numeric - b::numeric)
            when '*' then to_jsonb(a::numeric * b::numeric)
            when 'neg' then to_jsonb(-a::numeric)
        end;
        if op in ('+', '-', '*', 'neg') then
            failure := case when not permissions._cedar_is_long(value::numeric)
                then format('overflow: the result of `%s`, %s, does not fit in 64 bits', op, value) end;
        end if;
    elsif op = 'contains' and jsonb_typeof(a) = 'array' then
        value := to_jsonb(b in (select jsonb_array_elements(a)));
    elsif op = 'containsAll' and kinds = 'array array' then
        value := to_jsonb(not exists (select jsonb_array_elements(b) except select jsonb_array_elements(a)));
    elsif op = 'containsAny' and kinds = 'array array' then
        value := to_jsonb(exists (select jsonb_array_elements(b) intersect select jsonb_array_elements(a)));
    elsif kinds ~ '^(datetime|duration)( datetime| duration)?$' then
        select * into value, failure from permissions._cedar_apply_time(op, kinds, a, b);
    elsif op in ('ip', 'decimal', 'datetime', 'duration') and kinds = 'string' then
        value := permissions._cedar_extension(op, a #>> '{}');
        failure := case when value is null then format('extension_error: %s is not a valid %s', a, op) end;
    else
        value := to_jsonb(case op || ' ' || kinds
            when '! boolean' then a = 'false'
            when 'isEmpty array' then a = '[]'
            when 'isIpv4 ip' then family(x::inet) = 4
            when 'isIpv6 ip' then family(x::inet) = 6
            when 'isLoopback ip' then x::inet <<= any ('{127.0.0.0/8,::1}')
            when 'isMulticast ip' then x::inet <<= any ('{224.0.0.0/4,ff00::/8}')
            when 'isInRange ip ip' then x::inet <<= y::inet
            when 'lessThan decimal decimal' then x::numeric < y::numeric
            when 'lessThanOrEqual decimal decimal' then x::numeric <= y::numeric
            when 'greaterThan decimal decimal' then x::numeric > y::numeric
            when 'greaterThanOrEqual decimal decimal' then x::numeric >= y::numeric
        end);
    end if;
    if value is null and failure is null then
        failure := permissions._cedar_type_error(op, a, b);
    end if;
end $$;

-- Applies `.`, `has`, `getTag` or `hasTag`. The attributes of `resource` are `resource_attrs`, unless that is null.
create function permissions._cedar_look_up(
    op text, holder jsonb, name jsonb, resource text, resource_attrs jsonb, entities jsonb,
    out value jsonb, out failure text)
language plpgsql stable as $$
declare
    kind text := permissions._cedar_kind(holder);
    of_tags boolean := op in ('getTag', 'hasTag');
    owner text := case kind when 'entity' then permissions._cedar_value_key(holder) end;
    fields jsonb;
begin
    if jsonb_typeof(name) <> 'string' or (owner is null and (of_tags or kind <> 'record')) then
        failure := permissions._cedar_type_error(op, holder, case when of_tags then name end);
        return;
    elsif owner is null then
        fields := holder;
    elsif owner = resource and resource_attrs is not null and not of_tags then
        fields := resource_attrs;
    elsif entities ? owner then
        fields := entities -> owner -> case when of_tags then 'tags' else 'attrs' end;
    else
        select coalesce(case when of_tags then tags else attrs end, '{}') into fields
        from permissions.cedar_entities where key = owner and ordinal = 0;
    end if;
    value := fields -> (name #>> '{}');
    if op in ('has', 'hasTag') then
        value := to_jsonb(value is not null);
    elsif fields is null then
        failure := format('entity_does_not_exist: there is no entity %s', permissions._cedar_key_text(owner));
    elsif value is null then
        failure := format('%1$s_not_found: %2$s has no %1$s %3$s', case when of_tags then 'tag' else 'attribute' end,
            coalesce(permissions._cedar_key_text(owner), 'the record'), name);
    end if;
end $$;
