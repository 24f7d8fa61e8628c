-- The six shape tables. None has a duplicate row, even at sizes where a formula repeats itself.

-- In a tree a user's teams are spread evenly. In chains a user is in the last team of one chain.
create table bench.team_members as
select distinct u, (u + j * (teams / teams_per_user)) % teams + 1 as team
from bench.sizes, generate_series(1, users) u, generate_series(0, teams_per_user - 1) j
where chain_length = 0
union all
select u, chain + 1 + chains * ((teams - chain - 1) / chains)
from bench.sizes,
    generate_series(1, users) u,
    lateral (select (teams - 1) / greatest(chain_length, 1) + 1 as chains) w,
    lateral (select u % chains as chain) c
where chain_length > 0
order by u, team;

-- The members of the child count as members of the parent.
create table bench.team_parents as
select child, parent
from bench.sizes,
    generate_series(1, teams) child,
    lateral (
        select case when chain_length = 0 then child / 4 else child - ((teams - 1) / greatest(chain_length, 1) + 1) end
    ) p (parent)
where parent >= 1;

-- The team may view the document.
create table bench.team_grants as
select distinct team, bench.team_document(team, i) as doc
from bench.sizes, generate_series(1, teams) team, generate_series(1, docs_per_team) i
order by team, doc;

-- The user may edit, and so view, the document.
create table bench.user_grants as
select distinct u, ((104729::bigint * u + 15485863 * i) % docs + 1)::integer as doc
from bench.sizes, generate_series(1, users) u, generate_series(1, 2) i
order by u, doc;

create table bench.folders as
select f, f % orgs as org
from bench.sizes, generate_series(0, folders - 1) f;

-- The user may view all that is in the folder.
create table bench.folder_viewers as
select u, ((37::bigint * u + 11) % folders)::integer as f
from bench.sizes, generate_series(5, users, 5) u;

analyze bench.team_members, bench.team_parents, bench.team_grants, bench.user_grants, bench.folders,
    bench.folder_viewers;
