-- Makes a new user a viewer in an org, and rolls back.
\set n random(1, 1000000000)
\set org random(0, :orgs - 1)
begin;
select permissions.add_org_member(md5('new-user' || :n)::uuid::text, md5('org' || :org)::uuid, 'viewer');
rollback;
