-- Takes the one lock under which models and closures change, until the transaction ends. Its holder must see what the
-- previous one committed, which a snapshot from before the wait would hide.
create function permissions._lock_graph() returns void
language plpgsql
as $$
begin
    if current_setting('transaction_isolation') in ('repeatable read', 'serializable') then
        perform permissions._refuse('invalid_transaction_state',
            format('models and hierarchies cannot be changed at isolation level %s',
                current_setting('transaction_isolation')),
            'Make this change in a read committed transaction.');
    end if;
    perform pg_advisory_xact_lock(hashtextextended('permissions graph', 0));
end
$$;
