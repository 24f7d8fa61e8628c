-- The revoke reached every table that is checked.
\set expect false
select bool_or(has_table_privilege('grantee', name, 'select')) from bench.checked_tables;
