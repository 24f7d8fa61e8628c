-- The grant reached every table that is checked.
\set expect true
select bool_and(has_table_privilege('grantee', name, 'select')) from bench.checked_tables;
