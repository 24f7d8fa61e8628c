-- May this person read this queue?
begin;
select set_config('permissions.subject_id', :person::text, true);
set local role app_user;
select permissions.fga_check_current('reader', 'queue:' || :queue);
commit;
