-- The state of pg_class, read without scanning it. relpages dates from the end of the seed; pages is the size now.
select relpages as pg_class_relpages,
    pg_relation_size(oid) / current_setting('block_size')::integer as pg_class_pages,
    pg_stat_get_dead_tuples(oid) as pg_class_dead_tuples
from pg_catalog.pg_class
where oid = 'pg_catalog.pg_class'::regclass
