-- What the user of a row sets before a statement. The feeders give these columns to the scripts.
create or replace function permbench.identity(r permbench.rows) returns table (%s)
language sql stable as $identity$
    select %s
$identity$;

-- Takes on that identity until the end of the transaction. Null gives it up.
create or replace procedure permbench.become(r permbench.rows)
language sql as $become$
    select%s
    from permbench.identity(r) i
$become$;
