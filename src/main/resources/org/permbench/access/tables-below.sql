-- The given tables, and all their partitions and inheritance children.
with recursive tree (oid) as (
  select unnest(?::text[])::oid
  union
  select inhrelid from pg_catalog.pg_inherits join tree on inhparent = tree.oid
)
select oid from tree order by 1
