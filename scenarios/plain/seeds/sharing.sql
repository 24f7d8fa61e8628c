insert into permissions.team_members
select bench.id('user', u), bench.id('team', team) from bench.team_members
union all
select bench.id('nest-user', nest_user), bench.nest_team() from bench.nest_users;

insert into permissions.team_parents
select child, parent from bench.nestings;

insert into permissions.team_shares
select bench.id('team', team), bench.id('doc', doc) from bench.team_grants;

insert into permissions.user_shares
select bench.id('user', u), bench.id('doc', doc), true from bench.user_grants;

create policy documents_select_shared on public.documents for select to :"role"
using (id = any (array(select permissions.viewable_document_ids()::uuid)));

create policy documents_update_shared on public.documents for update to :"role"
using (permissions.may_edit(id));
