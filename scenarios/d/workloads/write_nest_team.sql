-- Nests the team of 1,000 nest users in another team, and rolls back.
\set team random(1, :all_teams)
begin;
select permissions.fga_write_tuple(
    'team:' || md5('nest-src')::uuid::text || '#member', 'member', 'team:' || md5('team' || :team)::uuid::text);
rollback;
