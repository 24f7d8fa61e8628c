-- Makes a new user a viewer in an org, and rolls back.
\set n random(1, 1000000000)
\set org random(0, :orgs - 1)
begin;
select permissions.cedar_put_entities(entities => jsonb_build_array(jsonb_build_object(
    'uid', jsonb_build_object('type', 'user', 'id', md5('new-user' || :n)::uuid),
    'parents', jsonb_build_array(jsonb_build_object('type', 'Role', 'id', md5('org' || :org)::uuid::text || '/viewer')))));
rollback;
