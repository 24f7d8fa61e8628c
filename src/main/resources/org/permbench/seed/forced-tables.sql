-- The tables whose policies bind the current role, and whether that is because they are forced on their owner.
select c.oid::regclass::text, c.relforcerowsecurity and pg_has_role(c.relowner, 'usage'), current_user::text
from pg_catalog.pg_class c
where c.relrowsecurity and row_security_active(c.oid)
order by strpos(lower(?), lower(c.relname)) = 0, 1
limit 3
