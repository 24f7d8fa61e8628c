-- Every pair of a user and a visible document, spelled out, and from them what each feeder should say.
create table by_role as
select u, doc
from bench.sizes, generate_series(1, users) u, generate_series(1, docs) doc
where doc % orgs in (u % orgs, (7 * u + 3) % orgs);

create table by_share as
with recursive teams as (
    select u, team from bench.team_members
    union
    select u, parent from teams join bench.team_parents on child = team
)
select u, doc from teams join bench.team_grants using (team)
union
select u, doc from bench.user_grants;

create table by_folder as
table by_share
union
select u, doc
from bench.sizes, bench.folder_viewers, generate_series(1, docs) doc
where f = doc % orgs + orgs * (doc / orgs % 10);

create view hidden as
select u, min(doc) as blocked, max(doc) as muted from bench.team_members join bench.team_grants using (team) group by u;

create view pairs (feeder, u, doc) as
select unnest('{role_count, role_page}'::text[]), * from by_role
union all
select 'share_list', * from by_share
union all
select 'share_page', * from (table by_role union table by_share) p
union all
select 'folder_list', * from by_folder
union all
select unnest('{folder_count, folder_page}'::text[]), * from (table by_role union table by_folder) p
union all
select 'unblocked_list', u, doc from by_folder join hidden using (u) where doc <> blocked
union all
select 'unmuted_list', u, doc from by_folder join hidden using (u) where doc not in (blocked, muted);

create table answers (feeder, key, expect) as
select feeder, u,
    case when feeder like '%page' then array_to_string((array_agg(id order by id))[1:50], ',') else count(*)::text end
from pairs, cast(md5('doc' || doc) as uuid) id
group by feeder, u
union all
select 'viewer_list', team,
    case
        when first_doc in (table bench.nest_documents) then 1000
        else least((select count(*) from by_folder where doc = first_doc), 1000)
    end::text
from bench.sizes, generate_series(1, teams) team, bench.team_document(team, 1) first_doc;
