-- The CEL compiler (files 23 to 25) checks an expression's types and turns it into one SQL expression.
-- This file has its tokens and literals.

create type permissions._fga_cel_parser as (
    tokens text[],
    -- {name: {"type": ..., "code": ...}} for the parameters and for the variables of enclosing macros
    scope jsonb,
    loops integer,
    place text
);

-- A compiled part of an expression, and the position of the token after it.
create type permissions._fga_cel_term as (
    code text,
    type text,
    next integer,
    -- For a field selection, the code of has() on it.
    presence text
);

create function permissions._fga_cel_refuse(parser permissions._fga_cel_parser, problem text) returns void
language sql
return permissions._fga_fail(2056, '%s: %s', (parser).place, problem);

create function permissions._fga_cel_tokens(expression text) returns text[]
language sql immutable
return array(
    select m[1]
    from regexp_matches(expression collate "C", $re$(?x)
            \s+ | //[^\n]*
        | [rR] (?: """(?:"{0,2}[^"])*""" | '''(?:'{0,2}[^'])*''' | "[^"\n]*" | '[^'\n]*' )
        | """(?:"{0,2}(?:[^"\\]|\\.))*""" | '''(?:'{0,2}(?:[^'\\]|\\.))*'''
        | "(?:[^"\\\n]|\\.)*" | '(?:[^'\\\n]|\\.)*'
        | 0[xX][0-9a-fA-F]+[uU]? | \d+[uU] | \d*\.?\d+(?:[eE][+-]?\d+)?
        | [A-Za-z_]\w*
        | && | \|\| | [=!<>]= | .
    $re$, 'g') m
    where m[1] !~ '^(\s|//)');

-- The position after a token that must be there.
create function permissions._fga_cel_expect(parser permissions._fga_cel_parser, at integer, token text) returns integer
language plpgsql as $$
begin
    if parser.tokens[at] is distinct from token then
        perform permissions._fga_cel_refuse(parser,
            format('expected %s, found %s', token, coalesce(parser.tokens[at], 'the end')));
    end if;
    return at + 1;
end
$$;

-- The number that these digits spell in a base up to 16.
create function permissions._fga_cel_digits(digits text, base integer) returns numeric
language sql immutable
return (
    select trunc(sum((strpos('0123456789abcdef', lower(d.digit)) - 1) * base::numeric ^ (length(digits) - d.position)))
    from string_to_table(digits, null) with ordinality d (digit, position)
);

create function permissions._fga_cel_string(parser permissions._fga_cel_parser, token text) returns text
language plpgsql as $$
declare
    v_quoted text := ltrim(token, 'rR');
    v_quotes integer := case when v_quoted ~ '^("""|'''''')' then 3 else 1 end;
    v_body text := substr(left(v_quoted, -v_quotes), v_quotes + 1);
    v_text text := '';
    v_piece text;
    v_code numeric;
begin
    if v_quoted <> token then
        return v_body;
    end if;
    for v_piece in
        select m[1]
        from regexp_matches(v_body,
            '[^\\]+|\\(?:[xX][0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[0-3][0-7]{2}|.)', 'g') m
    loop
        v_code := case
            when v_piece ~ '^\\[0-3]..' then permissions._fga_cel_digits(substr(v_piece, 2), 8)
            when v_piece ~ '^\\[xXuU].' then permissions._fga_cel_digits(substr(v_piece, 3), 16)
        end;
        if v_piece !~ '^\\' then
            v_text := v_text || v_piece;
        elsif v_piece ~ '^\\[abfnrtv\\''"`?]$' then
            v_text := v_text || translate(right(v_piece, 1), 'abfnrtv', E'\x07\b\f\n\r\t\x0b');
        elsif v_code between 1 and 1114111 and v_code not between 55296 and 57343 then
            v_text := v_text || chr(v_code::integer);
        else
            perform permissions._fga_cel_refuse(parser, format('the escape %s is not supported', v_piece));
        end if;
    end loop;
    return v_text;
end
$$;

-- The value of the literal in this token, or null if it is none. A number's sign is given apart.
create function permissions._fga_cel_literal(parser permissions._fga_cel_parser, token text, sign integer) returns jsonb
language plpgsql as $$
declare
    v_digits text := rtrim(token, 'uU');
    v_value jsonb;
begin
    if token in ('true', 'false', 'null') then
        return token::jsonb;
    elsif token ~ '^[rR]?["''].' then
        return to_jsonb(permissions._fga_cel_string(parser, token));
    elsif token ~ '^\.?[0-9]' then
        v_value := permissions._fga_cel_number(
            case when v_digits <> token then 'uint' when token ~ '^[0-9]*[.eE]' then 'double' else 'int' end,
            sign * case when token ~ '^0[xX]' then permissions._fga_cel_digits(substr(v_digits, 3), 16)
                else permissions._fga_cel_parse_number(v_digits) end);
        if v_value is null then
            perform permissions._fga_cel_refuse(parser, format('the number %s is out of range', token));
        end if;
    end if;
    return v_value;
end
$$;
