-- How many connections this role could open, counting the one that asks, and the limit that decides it.
-- The parameter says whether they will go to the current database.
with me as (select oid, rolsuper, rolconnlimit from pg_roles where rolname = session_user)
select current_setting('max_connections')::int
         - case when rolsuper then 0 else current_setting('superuser_reserved_connections')::int end
         - case when pg_has_role(to_regrole('pg_use_reserved_connections'), 'usage') then 0
                else coalesce(current_setting('reserved_connections', true)::int, 0) end
         - (select count(*) from pg_stat_activity where datid is not null and usesysid is not null) + 1 as free,
       'max_connections' as cause
from me
union all
select rolconnlimit - (select count(*) from pg_stat_activity where usesysid = me.oid and datid is not null) + 1,
       'the connection limit of the role'
from me
where rolconnlimit >= 0 and not rolsuper
union all
select datconnlimit - (select count(*) from pg_stat_activity where datid = d.oid and usesysid is not null) + 1,
       'the connection limit of the database'
from pg_database d, me
where ?::boolean and datname = current_database() and datconnlimit >= 0 and not rolsuper
order by free
limit 1
