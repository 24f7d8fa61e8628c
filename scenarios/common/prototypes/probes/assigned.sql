-- An assignment takes effect, and so does its removal. The timed write is rolled back unread, so it cannot show that.
\set n 1
\set org 0
begin;
select set_config('permissions.subject_id', md5('new-user' || :n)::uuid::text, true);
select permissions.assign_role(md5('new-user' || :n)::uuid::text, 'viewer', md5('org' || :org)::uuid::text);
\set expect true
select permissions.has_permission('documents.read', md5('org' || :org)::uuid::text);
select permissions.unassign_role(md5('new-user' || :n)::uuid::text, 'viewer', md5('org' || :org)::uuid::text);
set local role authenticated;
\set expect false
select permissions.has_permission('documents.read', md5('org' || :org)::uuid::text);
rollback;
