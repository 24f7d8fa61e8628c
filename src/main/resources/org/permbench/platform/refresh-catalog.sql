-- An open transaction learns of a role that another connection created only when it takes a lock that it does not hold.
savepoint permbench;
select from pg_catalog.pg_shseclabel limit 0;
rollback to permbench;
release permbench
