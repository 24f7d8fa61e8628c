-- The caller's partitioned tables and inheritance parents that have a page somewhere below them. Autovacuum does not
-- analyze them for their children's rows. Analyzing a partitioned table covers the partitioned tables below it.
with recursive above (oid) as (
  select inhparent from pg_inherits where pg_relation_size(inhrelid) > 0
  union
  select inhparent from pg_inherits join above on above.oid = inhrelid
)
select format('%I.%I', n.nspname, c.relname)
from above
join pg_class c using (oid)
join pg_namespace n on n.oid = c.relnamespace
where c.relkind in ('r', 'p') and not c.relispartition and n.nspname !~ '^pg_' and pg_has_role(c.relowner, 'usage')
order by 1
