-- Who a session is, and each custom setting that this script or the database's code reads or sets.
with code (text) as (
select ?
union all
{code}
)
select unnest(array['role', 'session_authorization', 'search_path'])
union
select lower(found[1])
from code, regexp_matches(translate(text, '"', ''),
                          '(?:(?:set_config|current_setting)\s*\(\s*''+|\mset\s+(?:session\s+)?)([\w$]+(?:\.[\w$]+)+)',
                          'gi') as found
