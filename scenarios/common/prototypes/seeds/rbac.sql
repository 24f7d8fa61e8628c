select permissions.create_role('viewer', '{documents.read}');
select permissions.create_role('editor', '{documents.edit}', '{viewer}');
select permissions.create_role('admin', '{documents.delete, users.manage}', '{editor}');

select count(permissions.assign_role(bench.id('user', u)::text, role, bench.id('org', org)::text))
from (select * from bench.role_assignments order by home desc, u) assignments;

-- In this form a list is computed, and cast, once for the whole statement.
create policy documents_select on public.documents for select to :"role"
using (org_id = any (array(select unnest(permissions.scopes_with_permission('documents.read'))::uuid)));

create policy documents_update on public.documents for update to :"role"
using (permissions.has_permission('documents.edit', org_id::text));
