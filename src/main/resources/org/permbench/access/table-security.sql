-- For a role and a table's name: its full name, and all that decides whether its policies bind that role.
select format('%I.%I', n.nspname, c.relname), c.relkind in ('r', 'p'), c.relrowsecurity,
       pg_has_role(?::name, c.relowner, 'USAGE') and not c.relforcerowsecurity, pg_get_userbyid(c.relowner)
from pg_catalog.pg_class c
join pg_catalog.pg_namespace n on n.oid = c.relnamespace
where c.oid = to_regclass(?)
