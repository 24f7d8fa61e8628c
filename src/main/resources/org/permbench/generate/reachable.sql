-- For feeders: one column of the first row that a query finds as the user of a row, under the policies.
create function permbench.reachable(r permbench.rows, as_role text, query text) returns text
language plpgsql as $$
declare
    found text;
begin
    call permbench.become(r);
    perform set_config('role', as_role, true);
    execute query into found;
    -- An error takes back the role and the identity.
    raise sqlstate 'PB000';
exception when sqlstate 'PB000' then
    return found;
end
$$;
