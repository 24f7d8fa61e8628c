-- Which of these names, each written as schema.name, no function has.
select wanted
from unnest(?::text[]) wanted
where not exists (
    select from pg_proc p join pg_namespace n on n.oid = p.pronamespace
    where lower(n.nspname || '.' || p.proname) = wanted)
order by wanted
