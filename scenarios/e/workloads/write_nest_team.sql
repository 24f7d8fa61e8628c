-- Nests the team of 1,000 nest users in another team, and rolls back.
\set team random(1, :all_teams)
begin;
select permissions.cedar_put_entities(entities => jsonb_build_array(jsonb_build_object(
    'uid', jsonb_build_object('type', 'Team', 'id', md5('nest-src')::uuid),
    'parents', jsonb_build_array(jsonb_build_object('type', 'Team', 'id', md5('team' || :team)::uuid)))));
rollback;
