-- The protected table. Its policies are each design's own.
create table public.documents (
    id uuid not null,
    org_id uuid not null,
    folder_id uuid not null,
    title text not null
);

do $$
declare
    batch constant integer := 100000;
    total constant integer := (select docs from bench.sizes);
    org_ids constant uuid[] := array(select bench.id('org', o) from bench.sizes, generate_series(0, orgs - 1) o);
    folder_ids constant uuid[] := array(select bench.id('folder', f) from bench.folders order by f);
begin
    for start in 1..total by batch loop
        insert into public.documents
        select bench.id('doc', n), org_ids[n % orgs + 1], folder_ids[bench.folder_of(n) + 1], 'document ' || n
        from bench.sizes, generate_series(start, least(start + batch - 1, total)) n;
        raise info 'progress %/%', least(start + batch - 1, total), total;
    end loop;
end
$$;

alter table public.documents add primary key (id);
create index on public.documents (org_id);
create index on public.documents (folder_id);

alter table public.documents enable row level security;
grant select, update on public.documents to :"role";
