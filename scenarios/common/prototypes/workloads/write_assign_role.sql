-- Makes a new user a viewer in an org, and rolls back.
\set n random(1, 1000000000)
\set org random(0, :orgs - 1)
begin;
select permissions.assign_role(md5('new-user' || :n)::uuid::text, 'viewer', md5('org' || :org)::uuid::text);
rollback;
