-- Stands in for pgjwt: JSON Web Tokens signed with an HMAC. pgcrypto may lie in any of the schemas on the search path.
create extension if not exists pgcrypto with schema :"schema";

create function :"schema".url_encode(data bytea) returns text
language sql immutable
as $$ select rtrim(replace(translate(encode(data, 'base64'), '+/', '-_'), chr(10), ''), '=') $$;

create function :"schema".url_decode(data text) returns bytea
language sql immutable
as $$ select decode(rpad(translate(data, '-_', '+/'), (length(data) + 3) / 4 * 4, '='), 'base64') $$;

create function :"schema".algorithm_sign(signables text, secret text, algorithm text) returns text
language sql immutable set search_path = :"schema", extensions, public
as $$ select url_encode(hmac(signables, secret, replace(algorithm, 'HS', 'sha'))) $$;

create function :"schema".sign(payload json, secret text, algorithm text default 'HS256') returns text
language sql immutable set search_path = :"schema" as $$
    select signed || '.' || algorithm_sign(signed, secret, algorithm)
    from concat(
        url_encode(convert_to(format('{"alg":"%s","typ":"JWT"}', algorithm), 'UTF8')),
        '.',
        url_encode(convert_to(payload::text, 'UTF8'))) signed
$$;

create function :"schema".verify(token text, secret text, algorithm text default 'HS256')
returns table (header json, payload json, valid boolean)
language sql immutable set search_path = :"schema" as $$
    select
        convert_from(url_decode(part[1]), 'UTF8')::json,
        convert_from(url_decode(part[2]), 'UTF8')::json,
        part[3] = algorithm_sign(part[1] || '.' || part[2], secret, algorithm)
    from string_to_array(token, '.') part
$$;
