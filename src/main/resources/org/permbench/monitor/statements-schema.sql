-- The quoted schema of pg_stat_statements in this database, if it is installed.
select extnamespace::regnamespace::text from pg_catalog.pg_extension where extname = 'pg_stat_statements'
