-- One request, in pgbench's language. The first statement is the one that PostgREST sends before a query.
-- The feeder gives the claims of the user's token.
begin;
select
    set_config('search_path', '"public", "extensions"', true),
    set_config('statement_timeout', '8s', true),
    set_config('role', 'authenticated', true),
    set_config('request.jwt.claims', :claims, true),
    set_config('request.method', 'GET', true),
    set_config('request.path', '/todos', true),
    set_config('request.headers', '{"accept": "*/*", "accept-profile": "public", "x-client-info": "supabase-js"}', true),
    set_config('request.cookies', '{}', true);
-- If your project has a pre-request function, call it here:
-- select public.check_request();
select id, task from todos order by id limit 20;
commit;
