-- Counts the documents that a user may view, with a condition on every tuple of a team.
\set u random(1, :users)
begin;
select set_config('permissions.subject_id', md5('user' || :u)::uuid::text, true);
set local role authenticated;
select count(*) from permissions.fga_list_object_ids_current('document', 'cviewer');
commit;
