-- The current role and the values of the given settings; and for each of the given tables, whether RLS binds that role
-- and a number that grows when this transaction touches the table or anything below it.
with recursive tables (root, place) as (select oid::oid, place from unnest(?::text[]) with ordinality as t (oid, place)),
tree (root, oid) as (
  select root, root from tables
  union
  select root, inhrelid from pg_catalog.pg_inherits join tree on inhparent = tree.oid
),
parts as (table tree union all select root, indexrelid from tree join pg_catalog.pg_index on indrelid = tree.oid),
locks as materialized (select relation from pg_catalog.pg_locks where pid = pg_backend_pid())
select current_user::text as role,
       array(select coalesce(current_setting(name, true), '') from unnest(?::text[]) as name) as settings,
       array(select row_security_active(root)::text from tables order by place) as bound,
       array(select ((select sum(pg_stat_get_xact_numscans(oid) + pg_stat_get_xact_tuples_inserted(oid))
                      from parts where parts.root = tables.root)
                     + (select count(*) from tree join locks on relation = oid where tree.root = tables.root))::text
             from tables order by place) as activity
