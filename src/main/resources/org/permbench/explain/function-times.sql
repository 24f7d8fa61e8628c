-- What this transaction has spent in each function so far. One that was inlined is not counted.
select format('%I.%I', s.schemaname, s.funcname) as name,
       case max(p.provolatile::text) when 'i' then 'immutable' when 's' then 'stable' else 'volatile' end as volatility,
       sum(s.calls) as calls, sum(s.total_time) as total_ms, sum(s.self_time) as self_ms
from pg_catalog.pg_stat_xact_user_functions s
join pg_catalog.pg_proc p on p.oid = s.funcid
group by 1
