-- A share takes effect, grants no more than it says, and ends when it is revoked.
\set n 1
\set doc 1
begin;
select set_config('permissions.subject_id', md5('new-user' || :n)::uuid::text, true);
select permissions.add_grant(
    'user', md5('new-user' || :n)::uuid::text, 'viewer', 'document', md5('doc' || :doc)::uuid::text);
\set expect true
select permissions.can('documents.read', 'document', md5('doc' || :doc)::uuid::text);
\set expect false
select permissions.can('documents.edit', 'document', md5('doc' || :doc)::uuid::text);
select permissions.remove_grant(
    'user', md5('new-user' || :n)::uuid::text, 'viewer', 'document', md5('doc' || :doc)::uuid::text);
set local role authenticated;
\set expect_rows 0
select id from documents where id = md5('doc' || :doc)::uuid;
rollback;
