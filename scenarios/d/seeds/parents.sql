call bench.write_tuples($$
    select 'folder:' || folder_id, 'parent', 'document:' || id, null from public.documents
$$);

alter policy documents_select_fga on public.documents
using (id = any (array(select permissions.fga_list_object_ids_current('document', 'viewer')::uuid)));
