-- The pages of a table with all that is below it, whether this role sees every row of it, and its rows by the
-- statistics, if it has any.
with recursive given (oid) as (select ?::oid),
tree (oid) as (table given union select inhrelid from pg_catalog.pg_inherits join tree on inhparent = tree.oid)
select (select sum(pg_relation_size(oid)) from tree) / current_setting('block_size')::int,
       not row_security_active(oid) and has_table_privilege(oid, 'select'),
       (select sum(reltuples) from pg_catalog.pg_class join tree using (oid) where relkind <> 'p')::bigint
from given
