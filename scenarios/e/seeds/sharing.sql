call bench.put_entities($$
    select k / 5000, bench.uid('Team', bench.id('team', k)),
        jsonb_agg(bench.uid('Team', bench.id('team', parent))) filter (where parent is not null)
    from bench.sizes cross join generate_series(1, teams) k
    left join bench.team_parents on child = k
    group by k
$$);

-- A put replaces an entity whole, so the users' roles come again.
call bench.put_entities($$
    select u / 5000, bench.uid('user', bench.id('user', u)), jsonb_agg(parent)
    from (select u, bench.uid('Role', bench.role_id(org, role)) from bench.role_assignments
          union all
          select u, bench.uid('Team', bench.id('team', team)) from bench.team_members) parents (u, parent)
    group by u
$$);

call bench.put_entities($$
    select 0, bench.uid('Team', bench.nest_team()), null
    union all
    select 1, bench.uid('user', bench.id('nest-user', nest_user)),
        jsonb_build_array(bench.uid('Team', bench.nest_team()))
    from bench.nest_users
$$);

-- Only stored entities are listed.
call bench.put_entities($$
    select row_number() over (order by id) / 10000, bench.uid('Document', id), null::jsonb from public.documents
$$);

select permissions.cedar_put_template(
    template_id => 'share_read',
    template => 'permit (principal in ?principal, action == Action::"read", resource == ?resource);');
select permissions.cedar_put_template(
    template_id => 'share_edit',
    template => 'permit (principal == ?principal, action in [Action::"read", Action::"edit"], resource == ?resource);');

select count(permissions.cedar_link_template(
    policy_id => 'tg_' || team || '_' || doc,
    template_id => 'share_read',
    principal => 'Team::"' || bench.id('team', team) || '"',
    resource => 'Document::"' || bench.id('doc', doc) || '"'))
from bench.team_grants;

select count(permissions.cedar_link_template(
    policy_id => 'ug_' || u || '_' || doc,
    template_id => 'share_edit',
    principal => 'user::"' || bench.id('user', u) || '"',
    resource => 'Document::"' || bench.id('doc', doc) || '"'))
from bench.user_grants;

create policy documents_select_cedar on public.documents for select to :"role"
using (id = any (array(select permissions.cedar_list_resources_current('Action::"read"', 'Document')::uuid)));

create policy documents_update_cedar on public.documents for update to :"role"
using (permissions.cedar_is_authorized_current('Action::"edit"', 'Document::"' || id::text || '"'));
