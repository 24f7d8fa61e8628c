-- How many of the given backends are in each wait event now. Those hidden from this role have no state.
select coalesce(wait_event_type || ':' || wait_event, 'CPU'), count(*)
from pg_catalog.pg_stat_activity
where pid = any (?::int[]) and state is not null
group by 1
