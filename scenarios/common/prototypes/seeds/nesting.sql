select permissions.add_member('team', bench.nest_team()::text, 'team', bench.id('team', teams)::text) from bench.sizes;

select bench.assert(
    permissions.subject_can('user', bench.id('nest-user', 1)::text,
        'documents.read', 'document', bench.id('doc', bench.team_document(teams, 1))::text),
    'after the nesting, nest user 1 may not read the first document of the last team')
from bench.sizes;
