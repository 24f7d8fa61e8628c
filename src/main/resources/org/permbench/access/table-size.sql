-- The pages of a table with all that is below it, and whether this role sees every row of it.
with recursive given (oid) as (select ?::oid),
tree (oid) as (table given union select inhrelid from pg_catalog.pg_inherits join tree on inhparent = tree.oid)
select (select sum(pg_relation_size(oid)) from tree) / current_setting('block_size')::int,
       not row_security_active(oid) and has_table_privilege(oid, 'select')
from given
