-- For a table with row level security: its name, and the columns by which the current role can name its rows cheaply.
select format('%s.%I', c.relnamespace::regnamespace, c.relname) as name,
       array(select attname::text from pg_catalog.pg_attribute
             where attrelid = c.oid and attnum = any (key.columns) order by attnum) as key,
       coalesce(array_agg(a.attname::text order by a.attnum) filter (where a.attnum is not null), '{}') as columns,
       coalesce(array_agg(format_type(a.atttypid, null) order by a.attnum) filter (where a.attnum is not null), '{}') as types
from pg_catalog.pg_class c
left join lateral (
  select indkey::int2[] as columns from pg_catalog.pg_index
  where indrelid = c.oid and indisunique and indpred is null and indexprs is null
  order by indisprimary desc, indexrelid limit 1) as key on true
left join pg_catalog.pg_attribute a
  on a.attrelid = c.oid and a.attndims = 0 and has_column_privilege(c.oid, a.attnum, 'select')
  and ((a.attname = 'ctid' and c.relkind = 'r')
       or a.attnum in (select unnest(partattrs::int2[]) from pg_catalog.pg_partitioned_table where partrelid = c.oid)
       or a.attnum = any (key.columns)
       or a.attnum in (select indkey[0] from pg_catalog.pg_index i join pg_catalog.pg_class x on x.oid = i.indexrelid
                       where indrelid = c.oid and indpred is null and x.relam = 403))
where c.oid = to_regclass(?) and c.relrowsecurity
group by c.oid, c.relnamespace, c.relname, key.columns
