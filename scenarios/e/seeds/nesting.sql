call bench.put_entities($$
    select 0, bench.uid('Team', bench.nest_team()), jsonb_build_array(bench.uid('Team', bench.id('team', teams)))
    from bench.sizes
$$);

select bench.assert(
    permissions.cedar_is_authorized(
        'user::"' || bench.id('nest-user', 1) || '"',
        'Action::"read"',
        'Document::"' || bench.id('doc', bench.team_document(teams, 1)) || '"'
    ) ->> 'decision' = 'allow',
    'after the nesting, nest user 1 may not read the first document of the last team')
from bench.sizes;
