insert into permissions.org_members
select bench.id('user', u), bench.id('org', org), role::permissions.org_role from bench.role_assignments;

create policy documents_select on public.documents for select to :"role"
using (org_id = any (array(select permissions.readable_org_ids()::uuid)));

create policy documents_update on public.documents for update to :"role"
using (permissions.has_org_role(org_id, 'editor'));
