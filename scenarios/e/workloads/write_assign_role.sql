-- Makes a new user a viewer in an org, and rolls back.
\set n random(1, 1000000000)
\set org random(0, :orgs - 1)
begin;
select permissions.cedar_put_entities(entities => format(
    '[{"uid": {"type": "user", "id": "%s"}, "parents": [{"type": "Role", "id": "%s/viewer"}]}]',
    md5('new-user' || :n)::uuid, md5('org' || :org)::uuid)::jsonb);
rollback;
