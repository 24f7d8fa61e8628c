-- The tables that the policies of the given tables read, and that this role may read.
select distinct c.oid, format('%I.%I', n.nspname, c.relname) as name
from pg_catalog.pg_policy p
join pg_catalog.pg_depend d on d.classid = 'pg_catalog.pg_policy'::regclass and d.objid = p.oid
join pg_catalog.pg_class c on d.refclassid = 'pg_catalog.pg_class'::regclass and c.oid = d.refobjid
join pg_catalog.pg_namespace n on n.oid = c.relnamespace
where p.polrelid = any (?::text[]::oid[]) and c.relkind in ('r', 'p') and has_table_privilege(c.oid, 'select')
order by 2
