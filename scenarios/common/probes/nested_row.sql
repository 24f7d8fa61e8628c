-- Reads one document as a nest user.
\set nest_user 1
\set doc (9973 * :all_teams + 7919) % :docs + 1
begin;
select set_config('permissions.subject_id', md5('nest-user' || :nest_user)::uuid::text, true);
set local role authenticated;
select id from documents where id = md5('doc' || :doc)::uuid;
commit;
