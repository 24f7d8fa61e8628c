-- Teams are nested while they are still empty, which is the cheapest order for a closure.
select permissions.add_members(
    'team', array_agg(bench.id('team', child)::text), 'team', array_agg(bench.id('team', parent)::text))
from bench.team_parents
having count(*) > 0;

select permissions.add_members(
    'user', array_agg(bench.id('user', u)::text), 'team', array_agg(bench.id('team', team)::text))
from bench.team_members
group by u / 1000;

select permissions.add_members(
    'user', array_agg(bench.id('nest-user', nest_user)::text), 'team', array_agg(bench.nest_team()::text))
from bench.nest_users;

select count(
    permissions.add_grant('team', bench.id('team', team)::text, 'viewer', 'document', bench.id('doc', doc)::text))
from bench.team_grants;

select count(permissions.add_grant('user', bench.id('user', u)::text, 'editor', 'document', bench.id('doc', doc)::text))
from bench.user_grants;

alter policy documents_select on public.documents
using (org_id = any (array(select unnest(permissions.scopes_with_permission('documents.read'))::uuid))
    or id = any (array(select unnest(permissions.accessible('documents.read', 'document'))::uuid)));

create policy documents_update_shared on public.documents for update to :"role"
using (permissions.can('documents.edit', 'document', id::text));
