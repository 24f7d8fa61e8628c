-- The last team's first five documents, which the first nest user sees after the nesting.
select 1 as nest_user, bench.team_document(teams, j) as doc, 1 as expect_rows
from bench.sizes, generate_series(1, 5) j
order by j
