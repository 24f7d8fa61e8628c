-- Before the nesting, no nest user may view the last team's documents.
select nest_user, nest_user % 5 + 1 as j, 'f' as expect from bench.nest_users where nest_user <= 50 order by nest_user
