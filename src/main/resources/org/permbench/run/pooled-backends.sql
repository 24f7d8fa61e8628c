-- The backends that last worked under an application name, up to a number of them.
select pid
from pg_catalog.pg_stat_activity
where application_name = ? and pid <> pg_backend_pid()
order by state_change desc nulls last
limit ?::int
