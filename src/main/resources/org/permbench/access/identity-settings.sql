-- The custom settings that policies, and functions and views outside the system's schemas, read by name.
with code (text) as (
  select concat(pg_get_expr(polqual, polrelid), ' ', pg_get_expr(polwithcheck, polrelid)) from pg_catalog.pg_policy
  union all
  select case when prosrc = '' then pg_get_functiondef(oid) else prosrc end
  from pg_catalog.pg_proc
  where pronamespace not in ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)
  union all
  select pg_get_viewdef(oid)
  from pg_catalog.pg_class
  where relkind = 'v' and relnamespace not in ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)
)
select distinct lower(found[1])
from code, regexp_matches(text, 'current_setting"?\s*\(\s*''+([\w$]+\.[\w$.]*)', 'gi') as found
order by 1
