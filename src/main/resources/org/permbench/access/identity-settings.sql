-- The custom settings that the database's code reads by name.
with code (text) as (
{code}
)
select distinct lower(found[1])
from code, regexp_matches(text, 'current_setting"?\s*\(\s*''+([\w$]+\.[\w$.]*)', 'gi') as found
order by 1
