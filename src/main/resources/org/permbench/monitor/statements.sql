-- This database's counters, without permbench's own queries on the statistics. The format argument is the schema.
-- Statements of roles that are hidden from this one come as rows without a query id.
select queryid, toplevel, min(query), sum(calls), sum(total_exec_time + total_plan_time), sum(rows),
       sum(shared_blks_hit), sum(shared_blks_read)
from %s.pg_stat_statements
where dbid = (select oid from pg_catalog.pg_database where datname = current_database())
  and query !~ 'pg_catalog\.pg_stat_activity|\.pg_stat_statements'
group by queryid, toplevel
