-- A signed-in user who has no rows.
select set_config('request.jwt.claims', json_build_object(
    'sub', md5('stranger')::uuid,
    'role', 'authenticated',
    'exp', extract(epoch from now())::bigint + 3600)::text, true);
set local role authenticated;
