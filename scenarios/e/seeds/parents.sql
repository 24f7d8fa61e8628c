call bench.put_entities($$
    select row_number() over (order by id) / 10000, bench.uid('Document', id),
        jsonb_build_array(bench.uid('Folder', folder_id))
    from public.documents
$$);

alter policy documents_select_cedar on public.documents
using (id = any (array(select permissions.cedar_list_resources_current('Action::"read"', 'Document')::uuid)));
