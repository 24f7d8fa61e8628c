-- A user who is in no tuple.
select set_config('permissions.subject_id', 'stranger', true);
set local role app_user;
