-- The security definer functions that a query of the given role, or of any role without rights of its own, can call.
select format('%I.%I()', n.nspname, p.proname), md5(pg_get_function_identity_arguments(p.oid) || p.proowner || p.prosrc
           || coalesce(to_jsonb(p) ->> 'prosqlbody', '') || coalesce(p.proconfig::text, ''))
from pg_catalog.pg_proc p
join pg_catalog.pg_namespace n on n.oid = p.pronamespace
where p.prosecdef and p.prorettype <> 'trigger'::regtype
  and exists (
      select from unnest(array[?, 'public']::name[]) as caller
      where has_schema_privilege(caller, n.oid, 'usage') and has_function_privilege(caller, p.oid, 'execute'))
