-- An assignment takes effect, and grants no more than it says. The timed write is rolled back unread.
\set n 1
\set org 0
begin;
select permissions.cedar_put_entities(entities => format(
    '[{"uid": {"type": "user", "id": "%s"}, "parents": [{"type": "Role", "id": "%s/viewer"}]}]',
    md5('new-user' || :n)::uuid, md5('org' || :org)::uuid)::jsonb);
select set_config('permissions.subject_id', md5('new-user' || :n)::uuid::text, true);
set local role authenticated;
\set expect true
select permissions.cedar_is_authorized_current('Action::"read"', format('Org::"%s"', md5('org' || :org)::uuid));
\set expect false
select permissions.cedar_is_authorized_current('Action::"edit"', format('Org::"%s"', md5('org' || :org)::uuid));
rollback;
