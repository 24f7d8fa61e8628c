-- Summaries that let a feeder answer for every user without visiting every document of every user, which at the large
-- scale would be hundreds of millions of pairs. A page is the 50 lowest ids of a set, so the page of a union is found
-- among the pages of its parts.
set work_mem = '64MB';

create table bench.folder_summaries as
select f, org, (docs::bigint + (folders - f) % folders) / folders as documents,
    array(
        select bench.id('doc', doc) from generate_series(f, docs, folders) doc where doc > 0 order by 1 limit 50
    ) as page
from bench.sizes, bench.folders;

create table bench.org_summaries as
select org, (array_agg(id order by id))[1:50] as page
from bench.folder_summaries, unnest(page) id
group by org;

-- Users who are in exactly the same teams form a cohort, which takes the number of its first user.
create table bench.cohort_members as
select u, min(u) over (partition by teams) as cohort
from (select u, array_agg(team order by team) as teams from bench.team_members group by u) m;

analyze bench.cohort_members;

-- What a cohort may view through its teams and the teams above them.
create table bench.cohort_documents as
select distinct t.cohort, g.doc
from (
    select distinct c.cohort, a.ancestor as team
    from bench.cohort_members c
    join bench.team_members m using (u)
    join bench.team_ancestors a using (team)
    where c.u = c.cohort
) t
join bench.team_grants g using (team);

create table bench.cohort_summaries as
select cohort, count(*) as documents, (array_agg(bench.id('doc', doc) order by bench.id('doc', doc)))[1:50] as page
from bench.cohort_documents
group by cohort;

analyze bench.folder_summaries, bench.org_summaries, bench.cohort_documents, bench.cohort_summaries;

reset work_mem;
