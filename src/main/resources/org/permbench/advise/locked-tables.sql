-- The tables that this transaction has used in any way, with their parents, and whether it wrote.
with recursive used (oid, writes) as (
    select relation, mode = 'RowExclusiveLock' from pg_catalog.pg_locks where pid = pg_backend_pid() and locktype = 'relation'
    union
    select i.inhparent, used.writes from used join pg_catalog.pg_inherits i on i.inhrelid = used.oid
)
select format('%I.%I', n.nspname, c.relname), bool_or(writes)
from used
join pg_catalog.pg_class c using (oid)
join pg_catalog.pg_namespace n on n.oid = c.relnamespace
where c.relkind in ('r', 'p', 'm') and n.nspname !~ '^pg_'
group by 1
