-- One transaction, as your application sends it, in pgbench's language. :user_id comes from the feeder.
begin;
select set_config('app.user_id', :user_id::text, true);
set local role app_user;
select id, title from notes order by id limit 20;
commit;
