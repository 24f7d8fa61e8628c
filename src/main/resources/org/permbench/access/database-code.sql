-- The text of each policy, and of each function and view outside the system's schemas.
select concat(pg_get_expr(polqual, polrelid), ' ', pg_get_expr(polwithcheck, polrelid)) from pg_catalog.pg_policy
union all
select case when prosrc = '' then pg_get_functiondef(oid) else prosrc end
from pg_catalog.pg_proc
where pronamespace not in ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)
union all
select pg_get_viewdef(oid)
from pg_catalog.pg_class
where relkind = 'v' and relnamespace not in ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)
