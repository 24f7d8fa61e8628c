call bench.put_entities($$
    select f / 10000, bench.uid('Folder', bench.id('folder', f)), null::jsonb from bench.folders
$$);

select permissions.cedar_put_template(
    template_id => 'folder_read',
    template => 'permit (principal == ?principal, action == Action::"read", resource in ?resource);');

select count(permissions.cedar_link_template(
    policy_id => 'fv_' || u || '_' || f,
    template_id => 'folder_read',
    principal => 'user::"' || bench.id('user', u) || '"',
    resource => 'Folder::"' || bench.id('folder', f) || '"'))
from bench.folder_viewers;

-- The engine does not know what is in a folder: the row's own column says so.
alter policy documents_select_cedar on public.documents
using (id = any (array(select permissions.cedar_list_resources_current('Action::"read"', 'Document')::uuid))
    or folder_id = any (array(select permissions.cedar_list_resources_current('Action::"read"', 'Folder')::uuid)));
