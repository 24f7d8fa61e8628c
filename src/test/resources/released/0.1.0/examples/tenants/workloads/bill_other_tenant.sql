-- Tries to write into the next tenant. The policy must refuse with insufficient_privilege.
\set tenant random(1, :tenants)
\set other 1 + :tenant % :tenants
begin;
select set_config('app.tenant_id', :tenant::text, true);
set local role app_user;
\set expect_error 42501
insert into invoices (id, tenant_id, number, cents, overdue) values (-1, :other, 'INV-X', 100, false);
rollback;
