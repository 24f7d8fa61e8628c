-- A user's newest messages, requested as PostgREST does.
begin;
select
    set_config('search_path', '"public", "extensions"', true),
    set_config('statement_timeout', '8s', true),
    set_config('role', 'authenticated', true),
    set_config('request.jwt.claims', :claims, true),
    set_config('request.method', 'GET', true),
    set_config('request.path', '/messages', true),
    set_config('request.headers', '{"accept": "*/*", "accept-profile": "public", "x-client-info": "supabase-js"}', true),
    set_config('request.cookies', '{}', true);
select public.check_request();
select id, body from messages order by id desc limit 20;
commit;
