-- How tightly this token binds as an operator between operands, or null.
create function permissions._cedar_precedence(token text) returns integer
language sql immutable
return case
    when token = '||' then 1
    when token = '&&' then 2
    when token in ('==', '!=', '<', '<=', '>', '>=', 'in', 'has', 'like', 'is') then 3
    when token in ('+', '-') then 4
    when token = '*' then 5
end;

-- Reads what follows `has`. `x has a.b` stands for `x has a && x.a has b`.
create function permissions._cedar_parse_has(tokens text[], inout at integer, subject jsonb, out node jsonb)
language plpgsql as $$
declare
    start integer := at;
begin
    if tokens[at] like '"%' then
        node := permissions._cedar_access('has', subject, permissions._cedar_string(tokens, at));
    else
        node := permissions._cedar_access('has', subject, permissions._cedar_identifier(tokens, at));
        while tokens[at + 1] = '.' loop
            subject := permissions._cedar_access('.', subject, tokens[at]);
            at := at + 2;
            node := permissions._cedar_binary('&&', node,
                permissions._cedar_access('has', subject, permissions._cedar_identifier(tokens, at)));
            -- Each name repeats the subject, so nested paths would double the tree at every level.
            perform permissions._cedar_limit('policy_depth', (at - start) / 2, 64),
                permissions._cedar_limit('policy_nodes',
                    jsonb_array_length(jsonb_path_query_array(node, 'strict $.**.attr')), 4096);
        end loop;
    end if;
    at := at + 1;
end $$;

-- Reads operands joined by operators of at least this precedence. Comparisons do not chain.
create function permissions._cedar_parse_operators(
    tokens text[], inout at integer, depth integer, weakest integer, out node jsonb)
language plpgsql as $$
declare
    op text;
    level integer;
    strongest integer := 5;
    other jsonb;
begin
    select * into at, node from permissions._cedar_parse_operand(tokens, at, depth);
    while permissions._cedar_precedence(tokens[at]) between weakest and strongest loop
        op := tokens[at];
        level := permissions._cedar_precedence(op);
        strongest := case level when 3 then 2 else level end;
        if op = 'has' then
            select * into at, node from permissions._cedar_parse_has(tokens, at + 1, node);
        elsif op = 'like' then
            other := to_jsonb(array(
                select case c when '' then '"Wildcard"' else jsonb_build_object('Literal', c) end
                from unnest(permissions._cedar_literal(tokens, at + 1, true)) c));
            node := jsonb_build_object('like', jsonb_build_object('left', node, 'pattern', other));
            at := at + 2;
        elsif op = 'is' then
            select * into at, other from permissions._cedar_parse_type(tokens, at + 1);
            node := jsonb_build_object('is', jsonb_build_object('left', node, 'entity_type', other));
            if tokens[at] = 'in' then
                select * into at, other from permissions._cedar_parse_operators(tokens, at + 1, depth, 4);
                node := jsonb_set(node, '{is,in}', other);
            end if;
        else
            select * into at, other from permissions._cedar_parse_operators(tokens, at + 1, depth, level + 1);
            node := permissions._cedar_binary(op, node, other);
        end if;
    end loop;
end $$;

-- Reads a whole expression.
create function permissions._cedar_parse_expression(tokens text[], inout at integer, depth integer, out node jsonb)
language plpgsql as $$
declare
    word text;
    part jsonb;
begin
    perform permissions._cedar_limit('policy_depth', depth, 64);
    if tokens[at] <> 'if' then
        select * into at, node from permissions._cedar_parse_operators(tokens, at, depth, 1);
        return;
    end if;
    node := '{}';
    foreach word in array array['if', 'then', 'else'] loop
        at := permissions._cedar_expect(tokens, at, word);
        select * into at, part from permissions._cedar_parse_expression(tokens, at, depth + 1);
        node := node || jsonb_build_object(word, part);
    end loop;
    node := jsonb_build_object('if-then-else', node);
end $$;
