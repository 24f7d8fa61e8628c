-- A role that this session may switch to, and that sees those of the given backends that are hidden from it now.
select r.rolname
from pg_catalog.pg_stat_activity a
join pg_catalog.pg_roles r on r.rolname in ('pg_read_all_stats', a.usename)
where a.pid = any (?::int[]) and a.state is null and pg_has_role(session_user, r.oid, 'SET')
order by r.rolname <> 'pg_read_all_stats'
limit 1
