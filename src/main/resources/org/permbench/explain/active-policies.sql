-- One row if policies bind the current role on this schema's table, or on the table that it is a partition of:
-- the text of their conditions.
select coalesce((select string_agg(pg_get_expr(p.polqual, p.polrelid), ' ')
                 from pg_catalog.pg_policy p
                 where p.polrelid in (c.oid, pg_partition_root(c.oid))), '')
from pg_catalog.pg_class c
join pg_catalog.pg_namespace n on n.oid = c.relnamespace
where n.nspname = ? and c.relname = ?
  and (row_security_active(c.oid) or row_security_active(pg_partition_root(c.oid)))
