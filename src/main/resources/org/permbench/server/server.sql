-- What this server is. pg_jit_available() is true only if JIT is on and its library loads.
select current_setting('server_version_num')::int / 10000 as major,
       split_part(current_setting('server_version'), ' ', 1) as version,
       version() as build,
       pg_jit_available() as jit,
       (select ssl from pg_stat_ssl where pid = pg_backend_pid()) as tls
