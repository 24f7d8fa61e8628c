-- A share takes effect, and grants no more than it says.
\set n 1
\set doc 1
begin;
select permissions.fga_write_tuple(
    'user:' || md5('new-user' || :n)::uuid::text, 'viewer', 'document:' || md5('doc' || :doc)::uuid::text);
select set_config('permissions.subject_id', md5('new-user' || :n)::uuid::text, true);
set local role authenticated;
\set expect true
select permissions.fga_check_current('viewer', 'document:' || md5('doc' || :doc)::uuid::text);
\set expect false
select permissions.fga_check_current('editor', 'document:' || md5('doc' || :doc)::uuid::text);
rollback;
