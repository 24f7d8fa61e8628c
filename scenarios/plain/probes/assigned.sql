-- An assignment takes effect. The timed write is rolled back unread, so it cannot show that.
\set n 1
\set org 0
begin;
select permissions.add_org_member(md5('new-user' || :n)::uuid::text, md5('org' || :org)::uuid, 'viewer');
select set_config('permissions.subject_id', md5('new-user' || :n)::uuid::text, true);
set local role authenticated;
\set expect true
select permissions.has_org_role(md5('org' || :org)::uuid, 'viewer');
rollback;
