-- The settings that bear on speed, as far as this version has them and this role may see them, and those asked for.
select name, current_setting(name)
from pg_settings
where name in ('autovacuum', 'data_checksums', 'effective_cache_size', 'fsync', 'full_page_writes', 'io_method', 'jit',
               'max_connections', 'max_parallel_workers_per_gather', 'max_wal_size', 'plan_cache_mode',
               'random_page_cost', 'server_encoding', 'shared_buffers', 'shared_preload_libraries',
               'synchronous_commit', 'work_mem')
union
select lower(name), current_setting(name)
from unnest(?::text[]) as name
