-- Reads `@name("value")` any number of times, as an object.
create function permissions._cedar_parse_annotations(tokens text[], inout at integer, out node jsonb)
language plpgsql as $$
begin
    node := '{}';
    while tokens[at] = '@' loop
        at := at + 1;
        if tokens[at] !~ '^[A-Za-z_]' then
            perform permissions._cedar_unexpected(tokens, at, 'the name of an annotation');
        elsif node ? tokens[at] then
            perform permissions._cedar_syntax_error(tokens, at,
                format('the annotation `%s` appears twice', tokens[at]));
        elsif tokens[at + 1] = '(' then
            node := node || jsonb_build_object(tokens[at], permissions._cedar_string(tokens, at + 2));
            at := permissions._cedar_expect(tokens, at + 3, ')');
        else
            node := node || jsonb_build_object(tokens[at], null);
            at := at + 1;
        end if;
    end loop;
end $$;

-- Reads the clause of the scope for `principal` or `resource`.
create function permissions._cedar_parse_clause(tokens text[], inout at integer, variable text, out node jsonb)
language plpgsql as $$
declare
    op text;
    type jsonb;
    target jsonb;
begin
    at := permissions._cedar_expect(tokens, at, variable);
    if tokens[at] = 'is' then
        select * into at, type from permissions._cedar_parse_type(tokens, at + 1);
    end if;
    op := tokens[at];
    if op = 'in' or (op = '==' and type is null) then
        if tokens[at + 1] like '?%' then
            at := permissions._cedar_expect(tokens, at + 1, '?' || variable);
            target := jsonb_build_object('slot', '?' || variable);
        else
            select p.at, jsonb_build_object('entity', p.node) into at, target
            from permissions._cedar_parse_uid(tokens, at + 1) p;
        end if;
    end if;
    node := case
        when type is not null then jsonb_strip_nulls(jsonb_build_object('op', 'is', 'entity_type', type, 'in', target))
        when target is not null then jsonb_build_object('op', op) || target
        else '{"op": "All"}'
    end;
end $$;

-- Reads the uid of an action.
create function permissions._cedar_parse_action(tokens text[], inout at integer, out node jsonb)
language plpgsql as $$
declare
    start integer := at;
begin
    select * into at, node from permissions._cedar_parse_uid(tokens, at);
    if split_part(node ->> 'type', '::', -1) <> 'Action' then
        perform permissions._cedar_unexpected(tokens, start, 'an entity of type `Action`');
    end if;
end $$;

-- Reads the clause of the scope for `action`.
create function permissions._cedar_parse_action_clause(tokens text[], inout at integer, out node jsonb)
language plpgsql as $$
declare
    action jsonb;
    actions jsonb[] := '{}';
begin
    at := permissions._cedar_expect(tokens, at, 'action');
    if tokens[at] = 'in' and tokens[at + 1] = '[' then
        at := at + 2;
        while tokens[at] <> ']' loop
            select * into at, action from permissions._cedar_parse_action(tokens, at);
            actions := actions || action;
            exit when tokens[at] <> ',';
            at := at + 1;
        end loop;
        at := permissions._cedar_expect(tokens, at, ']');
        node := jsonb_build_object('op', 'in', 'entities', actions);
    elsif tokens[at] in ('==', 'in') then
        node := jsonb_build_object('op', tokens[at]);
        select * into at, action from permissions._cedar_parse_action(tokens, at + 1);
        node := node || jsonb_build_object('entity', action);
    else
        node := '{"op": "All"}';
    end if;
end $$;

-- The JSON form of a text that holds exactly one policy or template.
create function permissions._cedar_parse(source text) returns jsonb
language plpgsql as $$
declare
    tokens text[];
    at integer;
    annotations jsonb;
    effect text;
    principal jsonb;
    action jsonb;
    resource jsonb;
    kind text;
    body jsonb;
    conditions jsonb[] := '{}';
begin
    perform permissions._cedar_limit('policy_bytes', octet_length(source), 65536);
    tokens := permissions._cedar_tokens(source);
    -- Each of these is a node of its own. Counting them now spares building a huge tree only to refuse it.
    perform permissions._cedar_limit('policy_nodes', count(*), 4096)
    from unnest(tokens) token where token in ('||', '&&', '+', '-', '*', '.', '[');
    select * into at, annotations from permissions._cedar_parse_annotations(tokens, 1);
    effect := tokens[at];
    if effect not in ('permit', 'forbid') then
        perform permissions._cedar_unexpected(tokens, at, '`permit` or `forbid`');
    end if;
    at := permissions._cedar_expect(tokens, at + 1, '(');
    select * into at, principal from permissions._cedar_parse_clause(tokens, at, 'principal');
    at := permissions._cedar_expect(tokens, at, ',');
    select * into at, action from permissions._cedar_parse_action_clause(tokens, at);
    at := permissions._cedar_expect(tokens, at, ',');
    select * into at, resource from permissions._cedar_parse_clause(tokens, at, 'resource');
    at := permissions._cedar_expect(tokens, at + (tokens[at] = ',')::integer, ')');
    while tokens[at] in ('when', 'unless') loop
        kind := tokens[at];
        at := permissions._cedar_expect(tokens, at + 1, '{');
        select * into at, body from permissions._cedar_parse_expression(tokens, at, 1);
        at := permissions._cedar_expect(tokens, at, '}');
        conditions := conditions || jsonb_build_object('kind', kind, 'body', body);
    end loop;
    at := permissions._cedar_expect(tokens, at, ';');
    if tokens[at] <> '' then
        perform permissions._cedar_unexpected(tokens, at, 'the end of the text, which holds one policy');
    end if;
    return jsonb_build_object(
            'effect', effect, 'principal', principal, 'action', action, 'resource', resource, 'conditions', conditions)
        || case annotations when '{}' then '{}' else jsonb_build_object('annotations', annotations) end;
end $$;
