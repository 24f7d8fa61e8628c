-- An assignment takes effect. The timed write is rolled back unread, so it cannot show that.
\set n 1
\set org 0
begin;
select permissions.rbac_assign_role(md5('new-user' || :n)::uuid::text, 'viewer', md5('org' || :org)::uuid::text);
select set_config('permissions.subject_id', md5('new-user' || :n)::uuid::text, true);
set local role authenticated;
\set expect true
select permissions.rbac_has_permission('documents.read', md5('org' || :org)::uuid::text);
rollback;
