insert into permissions.folder_viewers
select bench.id('user', u), bench.id('folder', f) from bench.folder_viewers;

alter policy documents_select_shared on public.documents
using (id = any (array(select permissions.viewable_document_ids()::uuid))
    or folder_id = any (array(select permissions.viewable_folder_ids()::uuid)));
