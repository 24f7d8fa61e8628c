-- Nests the team of 1,000 nest users in another team, and rolls back.
\set team random(1, :all_teams)
begin;
select permissions.cedar_put_entities(entities => format(
    '[{"uid": {"type": "Team", "id": "%s"}, "parents": [{"type": "Team", "id": "%s"}]}]',
    md5('nest-src')::uuid, md5('team' || :team)::uuid)::jsonb);
rollback;
