-- In the order of the ids, so that the engine's indexes grow at few places.
do $$
declare
    total constant integer := (select docs from bench.sizes);
    batch record;
begin
    for batch in
        select array_agg(id::text) as ids, array_agg(folder_id::text) as folder_ids, max(n) as done
        from (select id, folder_id, row_number() over (order by id) as n from public.documents) numbered
        group by (n - 1) / 20000
        order by (n - 1) / 20000
    loop
        perform permissions.add_parents('document', batch.ids, 'folder', batch.folder_ids);
        raise info 'progress %/%', batch.done, total;
    end loop;
end
$$;

alter policy documents_select on public.documents
using (id = any (array(select unnest(permissions.accessible('documents.read', 'document'))::uuid)));
