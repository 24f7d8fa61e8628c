-- Counts the documents that a user may view, is not blocked from and has not muted.
\set u random(1, :users)
begin;
select set_config('permissions.subject_id', md5('user' || :u)::uuid::text, true);
set local role authenticated;
select count(*) from permissions.fga_list_object_ids_current('document', 'can_view_unmuted');
commit;
