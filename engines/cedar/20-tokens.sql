-- The parser's functions share one convention: `tokens` is the whole policy, and `at` goes in as the place of the
-- first token to read and comes out as that of the first one left.

-- Every piece of the text in order, blanks and comments too.
create function permissions._cedar_pieces(source text) returns table (piece text, place bigint, blank boolean)
language sql immutable as $$
    select m[1], place, m[1] ~ '^(//|[\s\u0085\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000])'
    from regexp_matches(
        source collate "C",
        '\s+|//[^\n\r]*|"(?:[^"\\]|\\.)*"|\??[A-Za-z_]\w*|\d+|::|[=!<>]=|&&|\|\||.',
        'g') with ordinality as t(m, place)
$$;

-- The tokens of a policy, and an empty one for its end. Element 0 is the text, from which errors work out a position.
create function permissions._cedar_tokens(source text) returns text[]
language plpgsql immutable as $$
begin
    return array_fill(source, '{1}', '{0}')
        || array(select piece from permissions._cedar_pieces(source) where not blank order by place) || ''::text;
end $$;

-- Raises parse_error with the line and column of this token.
create function permissions._cedar_syntax_error(tokens text[], at integer, problem text) returns void
language plpgsql as $$
declare
    before text;
    line integer;
    col integer;
begin
    select coalesce(string_agg(piece, '' order by place), '') into before
    from (select *, count(*) filter (where not blank) over (order by place) as seen
          from permissions._cedar_pieces(tokens[0])) p
    where seen < at;
    line := 1 + regexp_count(before, '\n');
    col := 1 + length(split_part(before, E'\n', -1));
    perform permissions._cedar_fail('parse_error', format('line=%s column=%s', line, col),
        format('Cedar syntax error at line %s, column %s: %s', line, col, problem),
        'A policy reads: permit (principal, action, resource) when { ... };');
end $$;

-- Raises parse_error, saying what should have stood in this token's place.
create function permissions._cedar_unexpected(tokens text[], at integer, wanted text) returns void
language plpgsql as $$
begin
    perform permissions._cedar_syntax_error(tokens, at, format('expected %s, found %s', wanted,
        case tokens[at]
            when '' then 'the end of the text'
            when '"' then 'a string that never ends'
            else '`' || left(tokens[at], 40) || '`'
        end));
end $$;

-- Steps over a token that must be there.
create function permissions._cedar_expect(tokens text[], at integer, wanted text) returns integer
language plpgsql as $$
begin
    if tokens[at] <> wanted then
        perform permissions._cedar_unexpected(tokens, at, '`' || wanted || '`');
    end if;
    return at + 1;
end $$;

-- This token, which must be an identifier and not a reserved word.
create function permissions._cedar_identifier(tokens text[], at integer) returns text
language plpgsql as $$
begin
    if tokens[at] !~ '^[A-Za-z_]'
        or tokens[at] in ('true', 'false', 'if', 'then', 'else', 'in', 'is', 'like', 'has', '__cedar') then
        perform permissions._cedar_unexpected(tokens, at, 'a name');
    end if;
    return tokens[at];
end $$;

-- The characters of this token, which must be a string.
create function permissions._cedar_literal(tokens text[], at integer, pattern boolean) returns text[]
language plpgsql as $$
declare
    characters text[];
begin
    if tokens[at] not like '"%"' then
        perform permissions._cedar_unexpected(tokens, at, 'a string');
    end if;
    characters := permissions._cedar_characters(left(substr(tokens[at], 2), -1), pattern);
    if characters is null then
        perform permissions._cedar_syntax_error(tokens, at, 'the string has an invalid escape');
    end if;
    return characters;
end $$;

-- The text of this token, which must be a string.
create function permissions._cedar_string(tokens text[], at integer) returns text
language sql
return array_to_string(permissions._cedar_literal(tokens, at, false), '');

-- Reads `Name` or `Namespace::Name`.
create function permissions._cedar_parse_type(tokens text[], inout at integer, out node jsonb)
language plpgsql as $$
declare
    type text := permissions._cedar_identifier(tokens, at);
begin
    while tokens[at + 1] = '::' and tokens[at + 2] not like '"%' loop
        at := at + 2;
        type := type || '::' || permissions._cedar_identifier(tokens, at);
    end loop;
    at := at + 1;
    node := to_jsonb(type);
end $$;

-- Reads `Type::"id"`, as `{"type", "id"}`.
create function permissions._cedar_parse_uid(tokens text[], inout at integer, out node jsonb)
language plpgsql as $$
begin
    select * into at, node from permissions._cedar_parse_type(tokens, at);
    at := permissions._cedar_expect(tokens, at, '::');
    node := jsonb_build_object('type', node, 'id', permissions._cedar_string(tokens, at));
    at := at + 1;
end $$;
