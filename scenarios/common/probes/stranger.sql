-- A user who was never granted anything.
select set_config('permissions.subject_id', md5('stranger')::uuid::text, true);
set local role authenticated;
