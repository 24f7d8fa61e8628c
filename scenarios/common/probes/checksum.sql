-- One line of the checksum, with the user's number and the count and digest of all the ids that the user sees.
\set u random(1, :users)
begin;
select set_config('permissions.subject_id', md5('user' || :u)::uuid::text, true);
set local role authenticated;
select :u || chr(9) || count(*) || chr(9) || md5(coalesce(string_agg(id::text, ',' order by id), '')) from documents;
commit;
