-- Recursive descent. Each function reads from token `at` on, and gives the compiled term.

-- Expressions between commas, up to the closing token. A map's keys and values alternate.
create function permissions._fga_cel_sequence(
    parser permissions._fga_cel_parser, at integer, closing text,
    out items permissions._fga_cel_term[], out next integer)
language plpgsql as $$
declare
    v_item permissions._fga_cel_term;
begin
    items := '{}';
    while parser.tokens[at] is distinct from closing loop
        v_item := permissions._fga_cel_expression(parser, at);
        items := items || v_item;
        at := v_item.next;
        if closing = '}' and cardinality(items) % 2 = 1 then
            at := permissions._fga_cel_expect(parser, at, ':');
        elsif parser.tokens[at] is distinct from closing then
            at := permissions._fga_cel_expect(parser, at, ',');
        end if;
    end loop;
    next := at + 1;
end
$$;

-- A list or map literal.
create function permissions._fga_cel_collection(parser permissions._fga_cel_parser, at integer)
returns permissions._fga_cel_term
language plpgsql as $$
declare
    v_read record := permissions._fga_cel_sequence(parser, at + 1, translate(parser.tokens[at], '[{', ']}'));
    v_items record;
begin
    if parser.tokens[at] = '[' then
        v_items := permissions._fga_cel_items(v_read.items);
        return row(format('permissions._fga_cel_list(%s)', v_items.code), format('list<%s>', v_items.type),
            v_read.next, null)
            ::permissions._fga_cel_term;
    elsif cardinality(v_read.items) % 2 = 1 then
        perform permissions._fga_cel_refuse(parser, 'a key of a map has no value');
    end if;
    v_items := permissions._fga_cel_items(
        array(select v_read.items[i] from generate_series(2, cardinality(v_read.items), 2) i));
    return row(
        format('permissions._fga_cel_map(array[%s]::jsonb[], %s)', array_to_string(
            array(select (v_read.items[i]).code from generate_series(1, cardinality(v_read.items), 2) i), ', '),
                v_items.code),
        format('map<%s>', v_items.type), v_read.next, null)::permissions._fga_cel_term;
end
$$;

-- A literal, a name, a call or an expression in parentheses.
create function permissions._fga_cel_primary(parser permissions._fga_cel_parser, at integer)
returns permissions._fga_cel_term
language plpgsql as $$
declare
    v_negative boolean := parser.tokens[at] = '-';
    v_token text := parser.tokens[at + v_negative::integer];
    v_after text := parser.tokens[at + 1];
    v_value jsonb := permissions._fga_cel_literal(parser, v_token, case when v_negative then -1 else 1 end);
    v_term permissions._fga_cel_term;
    v_read record;
begin
    if v_value is not null then
        v_term := row(format('%L::jsonb', v_value), permissions._fga_cel_type(v_value), at + 1 + v_negative::integer,
            null);
    elsif v_token in ('[', '{') then
        v_term := permissions._fga_cel_collection(parser, at);
    elsif v_token = '(' then
        v_term := permissions._fga_cel_expression(parser, at + 1);
        v_term.next := permissions._fga_cel_expect(parser, v_term.next, ')');
    elsif v_token = 'has' and v_after = '(' then
        v_term := permissions._fga_cel_expression(parser, at + 2);
        if v_term.presence is null then
            perform permissions._fga_cel_refuse(parser, 'has() takes a field selection, such as has(a.b)');
        end if;
        v_term := row(v_term.presence, 'bool', permissions._fga_cel_expect(parser, v_term.next, ')'), null);
    elsif v_token ~ '^\w' and v_after = '(' then
        v_read := permissions._fga_cel_sequence(parser, at + 2, ')');
        v_term := permissions._fga_cel_call(parser, v_token, v_read.items, v_read.next);
    elsif parser.scope ? v_token and v_after is distinct from '{' then
        v_term := row(parser.scope -> v_token ->> 'code', parser.scope -> v_token ->> 'type', at + 1, null);
    else
        perform permissions._fga_cel_refuse(parser, case
            when v_token is null then 'the expression ends too soon'
            when v_token = '?' then 'optional syntax is not supported'
            when v_token ~* '^(b|br|rb)$' and v_after ~ '^["'']' then 'bytes are not supported'
            when array_to_string(parser.tokens[at:], '') ~ '^\w[\w.]*\{' then 'protobuf messages are not supported'
            when v_token ~ '^\w' then format('%s is not a parameter', v_token)
            else format('unexpected %s', v_token)
        end);
    end if;
    return v_term;
end
$$;

-- A macro on a list or map, from its variable on.
create function permissions._fga_cel_macro(
    parser permissions._fga_cel_parser, at integer, macro text, range permissions._fga_cel_term)
returns permissions._fga_cel_term
language plpgsql as $$
declare
    v_inner permissions._fga_cel_parser := parser;
    v_item permissions._fga_cel_term;
    v_result permissions._fga_cel_term;
    v_test text := 'true';
    v_read record;
    v_count integer;
begin
    if range.type !~ '^(list<|map<|any$)' or (parser.tokens[at] ~ '^[A-Za-z_]\w*$') is not true then
        perform permissions._fga_cel_refuse(parser, format('%s() needs a list or a map, and a variable', macro));
    end if;
    v_inner.loops := parser.loops + 1;
    v_item.code := format('i%s.item', v_inner.loops);
    v_item.type := case when range.type like 'list<%' then permissions._fga_cel_item_type(range.type) else 'any' end;
    v_inner.scope := parser.scope || jsonb_build_object(parser.tokens[at], to_jsonb(v_item));
    v_read := permissions._fga_cel_sequence(v_inner, permissions._fga_cel_expect(parser, at + 1, ','), ')');
    v_count := cardinality(v_read.items);
    if v_count <> 1 and (macro, v_count) <> ('map', 2) then
        perform permissions._fga_cel_refuse(parser, format('%s() has the wrong number of arguments', macro));
    end if;

    v_result := case macro when 'map' then v_read.items[v_count] else v_item end;
    if macro <> 'map' or v_count = 2 then
        v_test := permissions._fga_cel_test(parser, v_read.items[1]);
    end if;
    return row(
        format($sql$(
            select (
                select permissions._fga_cel_fold(%2$L, r%1$s.items, array_agg(e.test), array_agg(e.result))
                from (select %3$s, %4$s from unnest(r%1$s.items) i%1$s (item)) e (test, result))
            from (select permissions._fga_cel_range(%5$s, %6$s) offset 0) r%1$s (items))$sql$,
            v_inner.loops, macro, v_test, v_result.code, range.code,
            (select concat('1', string_agg(format(' * cardinality(r%s.items)', n), ''))
                from generate_series(1, parser.loops) n)),
        case when macro in ('map', 'filter') then format('list<%s>', v_result.type) else 'bool' end,
        v_read.next, null)::permissions._fga_cel_term;
end
$$;

-- Negations, then a primary with its indexes, fields, methods and macros.
create function permissions._fga_cel_unary(parser permissions._fga_cel_parser, at integer)
returns permissions._fga_cel_term
language plpgsql as $$
declare
    v_term permissions._fga_cel_term;
    v_key permissions._fga_cel_term;
    v_presence text;
    v_name text;
    v_read record;
begin
    -- A minus before a number belongs to the number, or the least int could not be written.
    if parser.tokens[at] = '!' or parser.tokens[at] = '-' and (parser.tokens[at + 1] ~ '^\.?[0-9]') is not true then
        v_term := permissions._fga_cel_unary(parser, at + 1);
        return permissions._fga_cel_call(parser, parser.tokens[at], array[v_term], v_term.next);
    end if;

    v_term := permissions._fga_cel_primary(parser, at);
    while parser.tokens[v_term.next] in ('.', '[') loop
        at := v_term.next;
        v_name := parser.tokens[at + 1];
        if v_name = '?' then
            perform permissions._fga_cel_refuse(parser, 'optional syntax is not supported');
        elsif parser.tokens[at] = '[' then
            v_key := permissions._fga_cel_expression(parser, at + 1);
            v_term := permissions._fga_cel_call(parser, '[]', array[v_term, v_key],
                permissions._fga_cel_expect(parser, v_key.next, ']'));
        elsif (v_name ~ '^[A-Za-z_]\w*$') is not true then
            perform permissions._fga_cel_refuse(parser, 'expected a name after the dot');
        elsif parser.tokens[at + 2] is distinct from '(' then
            v_key := row(format('%L::jsonb', to_jsonb(v_name)), 'string', null, null);
            v_presence := format('to_jsonb(%s -> ''map'' ? %s::text)', v_term.code, v_key.code);
            v_term := permissions._fga_cel_call(parser, '[]', array[v_term, v_key], at + 2);
            v_term.presence := v_presence;
        elsif v_name in ('all', 'exists', 'exists_one', 'map', 'filter') then
            v_term := permissions._fga_cel_macro(parser, at + 3, v_name, v_term);
        else
            v_read := permissions._fga_cel_sequence(parser, at + 3, ')');
            v_term := permissions._fga_cel_call(parser, '.' || v_name, v_term || v_read.items, v_read.next);
        end if;
    end loop;
    return v_term;
end
$$;

-- Operands joined by operators that bind at least this tightly.
create function permissions._fga_cel_binary(parser permissions._fga_cel_parser, at integer, tightness integer)
returns permissions._fga_cel_term
language plpgsql as $$
declare
    v_left permissions._fga_cel_term := permissions._fga_cel_unary(parser, at);
    v_right permissions._fga_cel_term;
    v_operator text;
    v_binds integer;
begin
    loop
        v_operator := parser.tokens[v_left.next];
        v_binds := case
            when v_operator = '||' then 1
            when v_operator = '&&' then 2
            when v_operator in ('==', '!=', '<', '<=', '>', '>=', 'in') then 3
            when v_operator in ('+', '-') then 4
            when v_operator in ('*', '/', '%') then 5
            else 0
        end;
        exit when v_binds < tightness;
        v_right := permissions._fga_cel_binary(parser, v_left.next + 1, v_binds + 1);
        if v_binds > 2 then
            v_left := permissions._fga_cel_call(parser, v_operator, array[v_left, v_right], v_right.next);
        else
            v_left := row(format('to_jsonb(%s %s %s)', permissions._fga_cel_test(parser, v_left),
                case v_operator when '||' then 'or' else 'and' end, permissions._fga_cel_test(parser, v_right)),
                'bool', v_right.next, null);
        end if;
    end loop;
    return v_left;
end
$$;

create function permissions._fga_cel_expression(parser permissions._fga_cel_parser, at integer)
returns permissions._fga_cel_term
language plpgsql as $$
declare
    v_test permissions._fga_cel_term := permissions._fga_cel_binary(parser, at, 1);
    v_then permissions._fga_cel_term;
    v_else permissions._fga_cel_term;
    v_type text;
begin
    if parser.tokens[v_test.next] is distinct from '?' then
        return v_test;
    end if;
    v_then := permissions._fga_cel_binary(parser, v_test.next + 1, 1);
    v_else := permissions._fga_cel_expression(parser, permissions._fga_cel_expect(parser, v_then.next, ':'));
    v_type := permissions._fga_cel_common_type(v_then.type, v_else.type);
    if v_type is null then
        perform permissions._fga_cel_refuse(parser,
            format('the branches of ?: are %s and %s', v_then.type, v_else.type));
    end if;
    return row(
        format('(case %s when true then %s when false then %s end)',
            permissions._fga_cel_test(parser, v_test), v_then.code, v_else.code),
        v_type, v_else.next, null)::permissions._fga_cel_term;
end
$$;

-- A boolean SQL expression over $1, which holds {parameter: value}. The model's text appears in it
-- only as quoted literals.
create function permissions._fga_cel_compile(expression text, parameters jsonb, place text) returns text
language plpgsql as $$
declare
    v_parser permissions._fga_cel_parser := row(permissions._fga_cel_tokens(expression), null, 0, place);
    v_term permissions._fga_cel_term;
begin
    select coalesce(jsonb_object_agg(p.key,
        jsonb_build_object('type', p.value, 'code', format('($1 -> %L)', p.key))), '{}')
    into v_parser.scope
    from jsonb_each(parameters) p;

    v_term := permissions._fga_cel_expression(v_parser, 1);
    if v_term.next <= cardinality(v_parser.tokens) then
        perform permissions._fga_cel_refuse(v_parser, format('unexpected %s', v_parser.tokens[v_term.next]));
    elsif v_term.type <> 'bool' then
        perform permissions._fga_cel_refuse(v_parser, format('the result is %s, and must be bool', v_term.type));
    end if;
    return permissions._fga_cel_test(v_parser, v_term);
end
$$;
