begin;
select set_config('app.member', :member::text, true);
set local role reader;
select count(*) from docs;
commit;
