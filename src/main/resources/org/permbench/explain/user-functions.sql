-- Those of the given names, spelt as a plan spells them, that are not built in, and whether they can hold statements.
select spelt, bool_or(l.lanname not in ('c', 'internal'))
from pg_catalog.pg_proc p
join pg_catalog.pg_namespace n on n.oid = p.pronamespace
join pg_catalog.pg_language l on l.oid = p.prolang
cross join lateral (
  select case when pg_function_is_visible(p.oid) then '' else quote_ident(n.nspname) || '.' end
         || quote_ident(p.proname)
) as name (spelt)
where n.nspname not in ('pg_catalog', 'information_schema') and spelt = any (?::text[])
group by spelt
