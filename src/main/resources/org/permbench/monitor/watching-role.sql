-- A role that this session may switch to, and that sees those of the given backends that are hidden from it now.
-- Before version 16, every member may switch.
select r.rolname
from pg_catalog.pg_stat_activity a
join pg_catalog.pg_roles r on r.rolname in ('pg_read_all_stats', a.usename)
where a.pid = any (?::int[]) and a.state is null
  and pg_has_role(session_user, r.oid,
                  case when current_setting('server_version_num')::int >= 160000 then 'SET' else 'MEMBER' end)
order by r.rolname <> 'pg_read_all_stats'
limit 1
