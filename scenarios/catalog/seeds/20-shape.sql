select
    format('grant select on all tables in schema crowded to %I', :'role'),
    format('revoke all privileges on all tables in schema crowded from %I', :'role')
from generate_series(1, :bloated * :cycles)
\gexec

select 'vacuum full pg_catalog.pg_class', 'vacuum full pg_catalog.pg_attribute'
where :bloated = 0
\gexec

-- Brings relpages and the count of dead rows up to date, and removes none of them. Counts that were still to be flushed
-- would be added to what ANALYZE finds.
select pg_stat_force_next_flush();
analyze pg_catalog.pg_class;
