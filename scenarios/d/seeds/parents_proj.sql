call bench.write_tuples($$
    select 'user:' || bench.id('user', u), 'viewer', 'folder:' || bench.id('folder', f), null from bench.folder_viewers
$$);

-- The engine does not know what is in a folder: the row's own column says so.
alter policy documents_select_fga on public.documents
using (id = any (array(select permissions.fga_list_object_ids_current('document', 'viewer')::uuid))
    or folder_id = any (array(select permissions.fga_list_object_ids_current('folder', 'viewer')::uuid)));
