select permissions.fga_write_tuple(
    'team:' || bench.nest_team() || '#member', 'member', 'team:' || bench.id('team', teams))
from bench.sizes;

select bench.assert(
    permissions.fga_check(
        'user:' || bench.id('nest-user', 1), 'viewer', 'document:' || bench.id('doc', bench.team_document(teams, 1))),
    'after the nesting, nest user 1 is no viewer of the first document of the last team')
from bench.sizes;
