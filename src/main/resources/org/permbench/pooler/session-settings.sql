-- What this session was given at its start or set since, but for what PgBouncer keeps for each client.
-- The parameter names custom settings, which pg_settings leaves out.
select name, current_setting(name)
from (
  select name from pg_catalog.pg_settings where source in ('client', 'session')
  union
  select name from unnest(?::text[]) as name where name like '%.%' and current_setting(name, true) is not null
) as given
where name not in ('application_name', 'client_encoding', 'DateStyle', 'TimeZone', 'extra_float_digits')
order by name
