-- Policies tell people apart by their roles, so each user is a role, with the rights of the role under test.
select format('create role %%I in role %%I', name, :'role')
from (select i.%s from permbench.rows r, permbench.identity(r) i where r.n <= :users
      union select '%s') as wanted (name)
where name not in (select rolname from pg_roles)
order by name \gexec
