-- Documents that the nesting does not reach: other teams' documents, and one that does not exist.
select row_number() over (order by doc) as nest_user, doc, 'f' as expect
from (
    (select doc from bench.team_grants except select doc from bench.nest_documents order by doc limit 50)
    union all
    select docs + 1 from bench.sizes
) unshared
order by doc
