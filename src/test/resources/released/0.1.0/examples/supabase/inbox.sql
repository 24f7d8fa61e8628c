-- A user's newest messages.
begin;
select set_config('request.jwt.claims', json_build_object(
    'sub', :user_id::text,
    'role', 'authenticated',
    'exp', extract(epoch from now())::bigint + 3600)::text, true);
set local role authenticated;
select public.check_request();
select id, body from messages order by id desc limit 20;
commit;
