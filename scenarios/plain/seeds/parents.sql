insert into permissions.folder_documents
select folder_id, id from public.documents;

alter policy documents_select_shared on public.documents
using (id = any (array(select permissions.viewable_document_ids()::uuid)));
