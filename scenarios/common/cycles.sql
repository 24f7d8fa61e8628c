-- The nestings of teams, for designs that allow cycles. With team_cycles = 1, every team that has children is also
-- nested in an extra team that is nested in it. The extra teams have no members or grants, so no answer changes.
create view bench.nestings (child, parent) as
select bench.id('team', child), bench.id('team', parent) from bench.team_parents
union all
select edge.*
from (select distinct bench.id('team', parent), bench.id('cycle-team', parent) from bench.team_parents) t (team, extra),
    lateral (values (team, extra), (extra, team)) edge
where :team_cycles = 1;
