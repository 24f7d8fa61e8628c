-- One request, as PostgREST sends it, in pgbench's language. :user_id comes from the feeder.
begin;
select set_config('request.jwt.claims', json_build_object(
    'sub', :user_id::text,
    'role', 'authenticated',
    'exp', extract(epoch from now())::bigint + 3600)::text, true);
set local role authenticated;
-- If your project has a pre-request function, call it here:
-- select public.check_request();
select id, task from todos order by id limit 20;
commit;
