-- The data that needs no table of its own.

-- Every user has a role in a home org, and is a viewer in a second org unless that is the same one.
create view bench.role_assignments as
select u, u % orgs as org, (array['viewer', 'editor', 'admin'])[u % 3 + 1] as role, true as home
from bench.sizes, generate_series(1, users) u
union all
select u, ((7::bigint * u + 3) % orgs)::integer, 'viewer', false
from bench.sizes, generate_series(1, users) u
where (7::bigint * u + 3) % orgs <> u % orgs;

-- The members of bench.nest_team(), who have no other grant. Their ids have the prefix nest-user.
create view bench.nest_users as
select nest_user from generate_series(1, 1000) nest_user;

-- Each team with itself and all teams above it.
create recursive view bench.team_ancestors (team, ancestor) as
select team, team from bench.sizes, generate_series(1, teams) team
union
select a.team, p.parent from team_ancestors a join bench.team_parents p on p.child = a.ancestor;

-- What the nest users may view once their team is nested in the last team.
create view bench.nest_documents as
select distinct g.doc
from bench.sizes s
join bench.team_ancestors a on a.team = s.teams
join bench.team_grants g on g.team = a.ancestor;

-- Of the documents of a user's own teams, the lowest number is blocked and the highest, if it is another, is muted.
create view bench.blocklist as
select m.u, min(g.lowest) as blocked, nullif(max(g.highest), min(g.lowest)) as muted
from bench.team_members m
join (select team, min(doc) as lowest, max(doc) as highest from bench.team_grants group by team) g using (team)
group by m.u;
