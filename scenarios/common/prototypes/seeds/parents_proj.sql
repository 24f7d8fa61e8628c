select permissions.add_parents(
    'folder', array_agg(bench.id('folder', f)::text), 'tenant', array_agg(bench.id('org', org)::text))
from bench.folders;

select count(permissions.add_grant('user', bench.id('user', u)::text, 'viewer', 'folder', bench.id('folder', f)::text))
from bench.folder_viewers;

-- Org roles now arrive through the folders. The engine does not know what is in a folder: the row's own column says so.
alter policy documents_select on public.documents
using (folder_id = any (array(select unnest(permissions.accessible('documents.read', 'folder'))::uuid))
    or id = any (array(select unnest(permissions.accessible('documents.read', 'document'))::uuid)));
