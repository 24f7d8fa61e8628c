-- Commits a share and then its revoke, and checks that each takes effect at once. The subject is this client's own, so
-- no other client's answers change.
\set doc random(1, :docs)
begin;
select permissions.fga_write_tuple(
    'user:' || md5('client' || :client_id)::uuid::text, 'viewer', 'document:' || md5('doc' || :doc)::uuid::text);
commit;

begin;
select set_config('permissions.subject_id', md5('client' || :client_id)::uuid::text, true);
set local role authenticated;
\set expect true
select permissions.fga_check_current('viewer', 'document:' || md5('doc' || :doc)::uuid::text);
commit;

begin;
select permissions.fga_delete_tuple(
    'user:' || md5('client' || :client_id)::uuid::text, 'viewer', 'document:' || md5('doc' || :doc)::uuid::text);
commit;

begin;
select set_config('permissions.subject_id', md5('client' || :client_id)::uuid::text, true);
set local role authenticated;
\set expect false
select permissions.fga_check_current('viewer', 'document:' || md5('doc' || :doc)::uuid::text);
\set expect_rows 0
select id from documents where id = md5('doc' || :doc)::uuid;
commit;
