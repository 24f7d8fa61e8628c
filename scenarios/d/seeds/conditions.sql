select permissions.fga_write_authorization_model(bench.model(2));

-- The graph of teams once more, under the type cteam, with a condition on every tuple.
call bench.write_tuples($$
    select *, bench.expires(row_number() over ())
    from (
        select 'user:' || bench.id('user', u), 'member', 'cteam:' || bench.id('team', team) from bench.team_members
        union all
        select 'cteam:' || child || '#member', 'member', 'cteam:' || parent from bench.nestings
        union all
        select 'cteam:' || bench.id('team', team) || '#member', 'cviewer', 'document:' || bench.id('doc', doc)
        from bench.team_grants
        union all
        select 'user:' || bench.id('nest-user', nest_user), 'member', 'cteam:' || bench.nest_team()
        from bench.nest_users
        union all
        select 'cteam:' || bench.nest_team() || '#member', 'member', 'cteam:' || bench.id('team', teams)
        from bench.sizes
    ) tuples (subject, relation, object)
$$);

select bench.assert(
    permissions.fga_check(
        'user:' || bench.id('nest-user', 1), 'cviewer', 'document:' || bench.id('doc', bench.team_document(teams, 1))),
    'nest user 1 is no cviewer of the first document of the last team')
from bench.sizes;

alter policy documents_select_fga on public.documents
using (id = any (array(select permissions.fga_list_object_ids_current('document', 'cviewer')::uuid)));
