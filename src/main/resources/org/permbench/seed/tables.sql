-- The caller's ordinary tables and filled materialized views outside the system schemas: those of the given schemas,
-- or without any, all that have a page.
select format('%I.%I', n.nspname, c.relname), pg_total_relation_size(c.oid)
from pg_class c
join pg_namespace n on n.oid = c.relnamespace
where (c.relkind = 'r' or c.relkind = 'm' and c.relispopulated)
  and n.nspname !~ '^pg_'
  and n.nspname <> 'information_schema'
  and pg_has_role(c.relowner, 'usage')
  and case when cardinality(?::text[]) = 0 then pg_relation_size(c.oid) > 0 else n.nspname = any (?::text[]) end
order by 1
