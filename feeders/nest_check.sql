-- Every nest user, who may view the last team's documents after the nesting.
select nest_user, 't' as expect from bench.nest_users order by nest_user
