-- Who a session is, and each custom setting that this script, a policy or a function of the database names.
with code (text) as (
  select ?
  union all
  select concat(pg_get_expr(polqual, polrelid), ' ', pg_get_expr(polwithcheck, polrelid)) from pg_catalog.pg_policy
  union all
  select case when prosrc = '' then pg_get_functiondef(oid) else prosrc end
  from pg_catalog.pg_proc
  where pronamespace not in ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)
)
select unnest(array['role', 'session_authorization', 'search_path'])
union
select lower(found[1])
from code, regexp_matches(translate(text, '"', ''),
                          '(?:(?:set_config|current_setting)\s*\(\s*''+|\mset\s+(?:session\s+)?)([\w$]+(?:\.[\w$]+)+)',
                          'gi') as found
