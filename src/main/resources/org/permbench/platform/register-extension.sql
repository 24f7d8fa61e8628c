-- Enters a stand-in as an extension. CREATE EXTENSION cannot, as it needs a file on the server.
insert into pg_catalog.pg_extension (oid, extname, extowner, extnamespace, extrelocatable, extversion)
select
    pg_nextoid('pg_catalog.pg_extension', 'oid', 'pg_catalog.pg_extension_oid_index'),
    ?::name,
    (select oid from pg_roles where rolname = current_user),
    coalesce((select oid from pg_namespace where nspname = ?), 'pg_catalog'::regnamespace),
    true,
    'stand-in'
returning extname
