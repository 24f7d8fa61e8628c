-- A user is a viewer of the blocked document, yet is refused it by check and by list, and the muted one likewise.
begin;
select set_config('permissions.subject_id', md5('user' || :u)::uuid::text, true);
set local role authenticated;
\set expect true
select permissions.fga_check_current('viewer', 'document:' || md5('doc' || :blocked)::uuid::text);
\set expect false
select permissions.fga_check_current('can_view', 'document:' || md5('doc' || :blocked)::uuid::text);
\set expect false
select permissions.fga_check_current('can_view_unmuted', 'document:' || md5('doc' || :muted)::uuid::text);
\set expect_rows 0
select id from permissions.fga_list_object_ids_current('document', 'can_view') id
where id = md5('doc' || :blocked)::uuid::text;
\set expect_rows 0
select id from permissions.fga_list_object_ids_current('document', 'can_view_unmuted') id
where id in (md5('doc' || :blocked)::uuid::text, md5('doc' || :muted)::uuid::text);
commit;
