-- Operands, read into Cedar's JSON policy format. `depth` counts the brackets and `if`s around them.

-- The node of an operator with two operands.
create function permissions._cedar_binary(op text, left_node jsonb, right_node jsonb) returns jsonb
language sql stable
return jsonb_build_object(op, jsonb_build_object('left', left_node, 'right', right_node));

-- The node of `.` or `has`.
create function permissions._cedar_access(op text, left_node jsonb, attr text) returns jsonb
language sql stable
return jsonb_build_object(op, jsonb_build_object('left', left_node, 'attr', attr));

-- Reads expressions between commas, and the bracket that closes them.
create function permissions._cedar_parse_list(
    tokens text[], inout at integer, depth integer, closer text, out node jsonb)
language plpgsql as $$
declare
    item jsonb;
    items jsonb[] := '{}';
begin
    while tokens[at] <> closer loop
        select * into at, item from permissions._cedar_parse_expression(tokens, at, depth + 1);
        items := items || item;
        exit when tokens[at] <> ',';
        at := at + 1;
    end loop;
    at := permissions._cedar_expect(tokens, at, closer);
    node := to_jsonb(items);
end $$;

-- Reads the fields of a record, and its closing brace.
create function permissions._cedar_parse_record(tokens text[], inout at integer, depth integer, out node jsonb)
language plpgsql as $$
declare
    name text;
    item jsonb;
begin
    node := '{}';
    while tokens[at] <> '}' loop
        name := case when tokens[at] like '"%'
            then permissions._cedar_string(tokens, at) else permissions._cedar_identifier(tokens, at) end;
        if node ? name then
            perform permissions._cedar_syntax_error(tokens, at, format('the record has the key `%s` twice', name));
        end if;
        at := permissions._cedar_expect(tokens, at + 1, ':');
        select * into at, item from permissions._cedar_parse_expression(tokens, at, depth + 1);
        node := node || jsonb_build_object(name, item);
        exit when tokens[at] <> ',';
        at := at + 1;
    end loop;
    at := permissions._cedar_expect(tokens, at, '}');
    if name in ('__entity', '__extn') and node - name = '{}' then
        perform permissions._cedar_unsupported('a record whose only key is ' || name, 'Rename the key.');
    end if;
    node := jsonb_build_object('Record', node);
end $$;

-- Reads `name(arguments)`: a method of the receiver, or a function if that is null.
create function permissions._cedar_parse_call(
    tokens text[], inout at integer, depth integer, receiver jsonb, out node jsonb)
language plpgsql as $$
declare
    start integer := at;
    name text := tokens[at];
    arity integer := case
        when receiver is null then case when name in ('ip', 'decimal', 'datetime', 'duration') then 1 end
        when name in ('isEmpty', 'isIpv4', 'isIpv6', 'isLoopback', 'isMulticast', 'toDate', 'toTime',
            'toMilliseconds', 'toSeconds', 'toMinutes', 'toHours', 'toDays') then 0
        when name in ('contains', 'containsAll', 'containsAny', 'getTag', 'hasTag', 'isInRange',
            'lessThan', 'lessThanOrEqual', 'greaterThan', 'greaterThanOrEqual', 'offset', 'durationSince') then 1
    end;
begin
    if arity is null then
        perform permissions._cedar_syntax_error(tokens, at,
            format('there is no %s `%s`', case when receiver is null then 'function' else 'method' end, name));
    end if;
    select * into at, node from permissions._cedar_parse_list(tokens, at + 2, depth, ')');
    if jsonb_array_length(node) <> arity then
        perform permissions._cedar_syntax_error(tokens, start,
            format('`%s` takes %s', name, case arity when 0 then 'no argument' else 'one argument' end));
    end if;
    node := case
        when receiver is null then jsonb_build_object(name, node)
        when name = 'isEmpty' then jsonb_build_object(name, jsonb_build_object('arg', receiver))
        when name like 'contains%' or name like '%Tag' then permissions._cedar_binary(name, receiver, node -> 0)
        else jsonb_build_object(name, jsonb_build_array(receiver) || node)
    end;
end $$;

-- The node of this integer token, with the sign that stood before it.
create function permissions._cedar_integer(tokens text[], at integer, sign integer) returns jsonb
language plpgsql as $$
begin
    if not permissions._cedar_is_long(sign * tokens[at]::numeric) then
        perform permissions._cedar_syntax_error(tokens, at, 'the integer does not fit in 64 bits');
    end if;
    return jsonb_build_object('Value', sign * tokens[at]::numeric);
end $$;

-- Reads a literal, a variable, a function call or something in brackets.
create function permissions._cedar_parse_primary(tokens text[], inout at integer, depth integer, out node jsonb)
language plpgsql as $$
declare
    token text := tokens[at];
begin
    if token = '(' then
        select * into at, node from permissions._cedar_parse_expression(tokens, at + 1, depth + 1);
        at := permissions._cedar_expect(tokens, at, ')');
    elsif token = '[' then
        select p.at, jsonb_build_object('Set', p.node) into at, node
        from permissions._cedar_parse_list(tokens, at + 1, depth, ']') p;
    elsif token = '{' then
        select * into at, node from permissions._cedar_parse_record(tokens, at + 1, depth);
    elsif token ~ '^[A-Za-z_]' and tokens[at + 1] = '::' then
        select p.at, jsonb_build_object('Value', jsonb_build_object('__entity', p.node)) into at, node
        from permissions._cedar_parse_uid(tokens, at) p;
    elsif token ~ '^[A-Za-z_]' and tokens[at + 1] = '(' then
        select * into at, node from permissions._cedar_parse_call(tokens, at, depth, null);
    else
        node := case
            when token in ('principal', 'action', 'resource', 'context') then jsonb_build_object('Var', token)
            when token in ('true', 'false') then jsonb_build_object('Value', token::boolean)
            when token like '"%' then jsonb_build_object('Value', permissions._cedar_string(tokens, at))
            when token ~ '^[0-9]' then permissions._cedar_integer(tokens, at, 1)
        end;
        if node is null then
            perform permissions._cedar_unexpected(tokens, at, 'an expression');
        end if;
        at := at + 1;
    end if;
end $$;

-- Reads a primary with up to four `!` or `-` before it, and its attributes and methods after it.
create function permissions._cedar_parse_operand(tokens text[], inout at integer, depth integer, out node jsonb)
language plpgsql as $$
declare
    sign text := tokens[at];
    signs integer := 0;
begin
    while sign in ('!', '-') and tokens[at] = sign and signs < 4 loop
        signs := signs + 1;
        at := at + 1;
    end loop;
    if sign = '-' and tokens[at] ~ '^[0-9]' and tokens[at + 1] not in ('.', '[') then
        node := permissions._cedar_integer(tokens, at, -1);
        signs := signs - 1;
        at := at + 1;
    else
        select * into at, node from permissions._cedar_parse_primary(tokens, at, depth);
    end if;
    while tokens[at] in ('.', '[') loop
        if tokens[at] = '[' then
            node := permissions._cedar_access('.', node, permissions._cedar_string(tokens, at + 1));
            at := permissions._cedar_expect(tokens, at + 2, ']');
        elsif tokens[at + 2] = '(' then
            select * into at, node from permissions._cedar_parse_call(tokens, at + 1, depth, node);
        else
            node := permissions._cedar_access('.', node, permissions._cedar_identifier(tokens, at + 1));
            at := at + 2;
        end if;
    end loop;
    for i in 1..signs loop
        node := jsonb_build_object(case sign when '!' then '!' else 'neg' end, jsonb_build_object('arg', node));
    end loop;
end $$;
