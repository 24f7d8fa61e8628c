-- An assignment takes effect, and grants no more than it says. The timed write is rolled back unread.
\set n 1
\set org 0
begin;
select permissions.cedar_put_entities(entities => jsonb_build_array(jsonb_build_object(
    'uid', jsonb_build_object('type', 'user', 'id', md5('new-user' || :n)::uuid),
    'parents', jsonb_build_array(jsonb_build_object('type', 'Role', 'id', md5('org' || :org)::uuid::text || '/viewer')))));
select set_config('permissions.subject_id', md5('new-user' || :n)::uuid::text, true);
set local role authenticated;
\set expect true
select permissions.cedar_is_authorized_current('Action::"read"', 'Org::"' || md5('org' || :org)::uuid::text || '"');
\set expect false
select permissions.cedar_is_authorized_current('Action::"edit"', 'Org::"' || md5('org' || :org)::uuid::text || '"');
rollback;
