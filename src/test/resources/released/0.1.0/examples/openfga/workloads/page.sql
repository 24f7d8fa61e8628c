-- The newest tickets that a person may read.
begin;
select set_config('permissions.subject_id', :person::text, true);
set local role app_user;
select id, subject from tickets order by id desc limit 20;
commit;
