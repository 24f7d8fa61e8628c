-- How many users reach each team's first document through shares and folders, up to the 1,000 at which a list is cut.
with targets as (
    select team, bench.team_document(team, 1) as doc from bench.sizes, generate_series(1, teams) team
),
viewers (team, users) as (
    select t.team, c.users
    from targets t
    join bench.cohort_documents d using (doc)
    join (select cohort, count(*) as users from bench.cohort_members group by cohort) c using (cohort)
    union all
    select personal.team, 1
    from (
        select t.team, t.doc, g.u from targets t join bench.user_grants g using (doc)
        union
        select t.team, t.doc, v.u from targets t join bench.folder_viewers v on v.f = bench.folder_of(t.doc)
    ) personal
    join bench.cohort_members m using (u)
    where not exists (select from bench.cohort_documents d where d.cohort = m.cohort and d.doc = personal.doc)
    union all
    select t.team, (select count(*) from bench.nest_users) from targets t join bench.nest_documents using (doc)
)
select t.team, least(coalesce(sum(v.users), 0), 1000)::integer as expect
from targets t
left join viewers v using (team)
group by t.team
order by t.team
