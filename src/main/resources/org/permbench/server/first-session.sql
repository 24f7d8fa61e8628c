-- What the first connection finds. A pooler gives its client a process id of its own making, which is the parameter.
select pg_backend_pid() <> ?::int as pooled, session_user::text as role, pg_is_in_recovery() as standby,
       current_setting('transaction_read_only')::boolean as read_only, current_database()::text as database,
       extract(epoch from pg_postmaster_start_time())::text as started
