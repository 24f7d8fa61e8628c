-- The right answers. A user may view a document by an org role, by a share (with the user or a team) or by a folder,
-- and the arguments say which of these ways count.

-- How many documents each user may view: the folders that are visible as a whole, plus the shares outside them.
create function bench.counts(by_role boolean, by_share boolean, by_folder boolean)
returns table (u integer, documents bigint)
language sql stable set work_mem = '64MB' set jit = off set enable_nestloop = off
as $$
    with whole as (
        select a.u, f.f from bench.role_assignments a join bench.folders f using (org) where by_role
        union
        select v.u, v.f from bench.folder_viewers v where by_folder
    ),
    parts (u, documents) as (
        select w.u, s.documents from whole w join bench.folder_summaries s using (f)
        union all
        select m.u, s.documents from bench.cohort_members m join bench.cohort_summaries s using (cohort) where by_share
        union all
        select w.u, -counted_twice.documents
        from whole w
        join bench.cohort_members m using (u)
        join (
            select cohort, bench.folder_of(doc) as f, count(*) as documents from bench.cohort_documents group by 1, 2
        ) counted_twice using (cohort, f)
        where by_share
        union all
        select g.u, 1
        from bench.user_grants g
        join bench.cohort_members m using (u)
        where by_share
            and not exists (select from bench.cohort_documents d where d.cohort = m.cohort and d.doc = g.doc)
            and not exists (select from whole w where w.u = g.u and w.f = bench.folder_of(g.doc))
    )
    select u, sum(documents)::bigint from parts group by u
$$;

-- The 50 lowest ids that each user may view, joined by commas. Roles always count.
create function bench.pages(by_share boolean, by_folder boolean) returns table (u integer, ids text)
language sql stable set work_mem = '64MB' set jit = off
as $$
    with parts (u, page) as (
        select a.u, s.page from bench.role_assignments a join bench.org_summaries s using (org)
        union all
        select m.u, s.page from bench.cohort_members m join bench.cohort_summaries s using (cohort) where by_share
        union all
        select g.u, array[bench.id('doc', g.doc)] from bench.user_grants g where by_share
        union all
        select v.u, s.page from bench.folder_viewers v join bench.folder_summaries s using (f) where by_folder
    )
    select u, array_to_string((array_agg(distinct id order by id))[1:50], ',')
    from parts, unnest(page) id
    group by u
$$;

-- The lines of the checksum: number, count and digest of all that each sample user may view. Roles always count.
create function bench.checksum_lines(by_share boolean, by_folder boolean) returns table (u integer, line text)
language sql stable set work_mem = '64MB' set jit = off
as $$
    select sample.u, concat_ws(chr(9), sample.u, seen.documents, seen.digest)
    from bench.sizes s,
        unnest(array[1, 2, 3, 5, 10, 77, 500, s.users]) with ordinality sample (u, place),
        lateral (
            with visible as (
                select doc from bench.role_assignments a, generate_series(a.org, s.docs, s.orgs) doc
                where a.u = sample.u
                union
                select d.doc from bench.cohort_members m join bench.cohort_documents d using (cohort)
                where by_share and m.u = sample.u
                union
                select g.doc from bench.user_grants g where by_share and g.u = sample.u
                union
                select doc from bench.folder_viewers v, generate_series(v.f, s.docs, s.folders) doc
                where by_folder and v.u = sample.u
            )
            select cardinality(ids) as documents, md5(array_to_string(ids, ',')) as digest
            from (select array(select bench.id('doc', doc) from visible where doc > 0 order by 1) offset 0) v (ids)
        ) seen
    where sample.u <= s.users
    order by sample.place
$$;
