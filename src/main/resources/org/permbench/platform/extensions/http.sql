-- Stands in for http. Every request is answered here, with status 200 and an empty JSON object.
create domain :"schema".http_method as text;
create type :"schema".http_header as (field varchar, value varchar);
create type :"schema".http_request as (
    method :"schema".http_method, uri varchar, headers :"schema".http_header[], content_type varchar, content varchar);
create type :"schema".http_response as (
    status integer, content_type varchar, headers :"schema".http_header[], content varchar);

create function :"schema".http_header(field varchar, value varchar) returns :"schema".http_header
language sql
as $$ select field, value $$;

create function :"schema".http_set_curlopt(curlopt varchar, value varchar) returns boolean
language sql
as $$ select true $$;

create function :"schema".http_reset_curlopt() returns boolean
language sql
as $$ select true $$;

-- Gives the statements that create the functions which make a request.
select format(
    $create$ create function %1$I.%2$s returns %1$I.http_response language sql
        as $$ select '(200,application/json,{},{})'::%1$I.http_response $$ $create$,
    :'schema', signature)
from unnest(array[
    format('http(request %I.http_request)', :'schema'),
    'http_head(uri varchar)',
    'http_get(uri varchar)',
    'http_get(uri varchar, data jsonb)',
    'http_delete(uri varchar)',
    'http_delete(uri varchar, content varchar, content_type varchar)',
    'http_post(uri varchar, data jsonb)',
    'http_post(uri varchar, content varchar, content_type varchar)',
    'http_put(uri varchar, content varchar, content_type varchar)',
    'http_patch(uri varchar, content varchar, content_type varchar)']) signature;
