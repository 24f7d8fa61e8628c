begin;
set local role app_user;
select set_config('app.author', :author::text, true);
select count(*) from notes;
commit;
