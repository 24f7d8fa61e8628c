-- A signed-in user who has no rows.
select set_config('request.jwt.claims', permbench.claims(md5('stranger')::uuid), true);
set local role authenticated;
