-- Every team.
select team from bench.sizes, generate_series(1, teams) team order by team
