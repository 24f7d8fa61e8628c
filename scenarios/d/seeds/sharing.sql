select permissions.fga_write_authorization_model(bench.model(1));

call bench.write_tuples($$
    select 'user:' || bench.id('user', u), 'member', 'team:' || bench.id('team', team), null from bench.team_members
    union all
    select 'team:' || child || '#member', 'member', 'team:' || parent, null from bench.nestings
    union all
    select 'team:' || bench.id('team', team) || '#member', 'viewer', 'document:' || bench.id('doc', doc), null
    from bench.team_grants
    union all
    select 'user:' || bench.id('user', u), 'editor', 'document:' || bench.id('doc', doc), null from bench.user_grants
    union all
    select 'user:' || bench.id('nest-user', nest_user), 'member', 'team:' || bench.nest_team(), null
    from bench.nest_users
$$);

create policy documents_select_fga on public.documents for select to :"role"
using (id = any (array(select permissions.fga_list_object_ids_current('document', 'viewer')::uuid)));

create policy documents_update_fga on public.documents for update to :"role"
using (permissions.fga_check_current('editor', 'document:' || id::text));
