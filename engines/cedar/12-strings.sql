-- The characters that the body of a string literal stands for, or null if it has a bad escape or a bare quote.
-- In a pattern, the empty string marks a wildcard and `\*` is a star.
create function permissions._cedar_characters(body text, pattern boolean) returns text[]
language plpgsql immutable as $$
declare
    piece text;
    point integer;
    characters text[] := '{}';
begin
    for piece in
        select m[1] from regexp_matches(body, '\\u\{[0-9a-fA-F][0-9a-fA-F_]*\}|\\x[0-7][0-9a-fA-F]|\\.|.', 'g') m
    loop
        if pattern and piece = '\*' then
            characters := characters || '*'::text;
            continue;
        elsif piece = '"' then
            return null;
        elsif starts_with(piece, '\') then
            point := case
                when length(piece) > 2 and length(translate(piece, '\ux{}_', '')) <= 6
                    then ('x' || lpad(translate(piece, '\ux{}_', ''), 8, '0'))::bit(32)::integer
                when piece in ('\\', '\"', '\''') then ascii(right(piece, 1))
                when piece = '\n' then 10
                when piece = '\r' then 13
                when piece = '\t' then 9
                when piece = '\0' then 0
            end;
            if point is null or point > 1114111 or point between 55296 and 57343 then
                return null;
            elsif point = 0 then
                perform permissions._cedar_unsupported('U+0000', 'PostgreSQL text cannot hold this character.');
            end if;
            piece := chr(point);
        end if;
        characters := characters || case when pattern and piece = '*' then '' else piece end;
    end loop;
    return characters;
end $$;

-- The text that the body of a string literal stands for, or null if it is malformed.
create function permissions._cedar_unescape(body text) returns text
language sql stable
return case
    when body !~ '["\\]' then body
    else array_to_string(permissions._cedar_characters(body, false), '')
end;

-- `Type::"id"`, with the id escaped. The type is not checked.
create function permissions.cedar_uid(type text, id text) returns text
language plpgsql immutable strict parallel safe
set search_path = pg_catalog, pg_temp as $$
begin
    if id collate "C" !~ E'["\\\\\\x01-\\x1f\\x7f]' then
        return type || '::"' || id || '"';
    end if;
    return type || '::"' || (
        select string_agg(
            case
                when c in ('"', E'\\') then E'\\' || c
                when c = E'\n' then E'\\n'
                when c = E'\r' then E'\\r'
                when c = E'\t' then E'\\t'
                when ascii(c) < 32 or ascii(c) = 127 then E'\\u{' || to_hex(ascii(c)) || '}'
                else c
            end, '' order by place)
        from string_to_table(id, null) with ordinality as t(c, place)) || '"';
end $$;
