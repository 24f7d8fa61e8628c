-- Each role that policies can bind, with the roles whose rights it has, the protected tables on which it is bound and
-- has a privilege, and the number of policies that name it.
select r.rolname,
       array(select g.rolname::text from pg_roles g where pg_has_role(r.oid, g.oid, 'usage')) as memberships,
       array(select format('%s.%I', c.relnamespace::regnamespace, c.relname) from pg_class c
             where c.relrowsecurity and (c.relforcerowsecurity or not pg_has_role(r.oid, c.relowner, 'usage'))) as bound,
       array(select format('%s.%I', c.relnamespace::regnamespace, c.relname) from pg_class c
             where c.relrowsecurity and has_any_column_privilege(r.oid, c.oid, 'select, insert, update')) as privileged,
       (select count(*) from pg_policy where r.oid = any (polroles)) as named
from pg_roles r
where not r.rolsuper and not r.rolbypassrls and r.rolname !~ '^pg_'
order by r.rolname
