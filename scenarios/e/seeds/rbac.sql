-- A role is under the role that it inherits, and not under its org.
call bench.put_entities($$
    select o / 2500, bench.uid('Org', bench.id('org', o)), null from bench.sizes, generate_series(0, orgs - 1) o
    union all
    select o / 2500, bench.uid('Role', bench.role_id(o, role)),
        case when inherits is not null then jsonb_build_array(bench.uid('Role', bench.role_id(o, inherits))) end
    from bench.sizes, generate_series(0, orgs - 1) o,
        (values ('viewer', null), ('editor', 'viewer'), ('admin', 'editor')) roles (role, inherits)
$$);

call bench.put_entities($$
    select u / 5000, bench.uid('user', bench.id('user', u)), jsonb_agg(bench.uid('Role', bench.role_id(org, role)))
    from bench.role_assignments
    group by u
$$);

select permissions.cedar_put_template(
    template_id => 'org_read',
    template => 'permit (principal in ?principal, action == Action::"read", resource in ?resource);');
select permissions.cedar_put_template(
    template_id => 'org_edit',
    template => 'permit (principal in ?principal, action == Action::"edit", resource in ?resource);');

select count(permissions.cedar_link_template(
    policy_id => template || '_' || o,
    template_id => template,
    principal => 'Role::"' || bench.role_id(o, role) || '"',
    resource => 'Org::"' || bench.id('org', o) || '"'))
from bench.sizes, generate_series(0, orgs - 1) o,
    (values ('org_read', 'viewer'), ('org_edit', 'editor')) links (template, role);

-- In this form a list is computed, and cast, once for the whole statement.
create policy documents_select on public.documents for select to :"role"
using (org_id = any (array(select permissions.cedar_list_resources_current('Action::"read"', 'Org')::uuid)));

create policy documents_update on public.documents for update to :"role"
using (permissions.cedar_is_authorized_current('Action::"edit"', 'Org::"' || org_id::text || '"'));
