-- Users' tables that have one of the given names or have RLS: whether named, enabled, and binding the current role.
select c.oid::regclass::text, named, c.relrowsecurity, row_security_active(c.oid)
from pg_catalog.pg_class c
cross join lateral (select lower(c.relname) = any (?::text[])) as mention (named)
where c.relkind in ('r', 'p')
  and c.relnamespace not in ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)
  and (named or c.relrowsecurity)
order by 1
