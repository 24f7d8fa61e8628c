-- Statements that give the second database the settings of the first, which create database does not copy.
select format('select set_config(%L, %L, true); alter %s set %I from current',
              name, substr(entry, length(name) + 2),
              case s.setrole when 0 then format('database %I', given.copy)
                             else format('role %s in database %I', s.setrole::regrole, given.copy) end,
              name)
from (select ?::name, ?::name) as given (original, copy)
join pg_catalog.pg_database d on d.datname = given.original
join pg_catalog.pg_db_role_setting s on s.setdatabase = d.oid
cross join unnest(s.setconfig) entry
cross join split_part(entry, '=', 1) name
