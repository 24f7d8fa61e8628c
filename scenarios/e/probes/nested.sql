-- A nesting takes effect.
\set nest_user 1
\set team 1
\set doc (9973 * :team + 7919) % :docs + 1
begin;
select permissions.cedar_put_entities(entities => format(
    '[{"uid": {"type": "Team", "id": "%s"}, "parents": [{"type": "Team", "id": "%s"}]}]',
    md5('nest-src')::uuid, md5('team' || :team)::uuid)::jsonb);
select set_config('permissions.subject_id', md5('nest-user' || :nest_user)::uuid::text, true);
set local role authenticated;
\set expect true
select permissions.cedar_is_authorized_current('Action::"read"', format('Document::"%s"', md5('doc' || :doc)::uuid));
rollback;
