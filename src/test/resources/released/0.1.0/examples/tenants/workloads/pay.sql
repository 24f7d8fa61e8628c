-- Pays an invoice by its id. Every other time it is the next tenant's, and must stay as it is.
\set tenant random(1, :tenants)
\set own random(0, 1)
\set id random(0, :invoices_per_tenant - 1) * :tenants + (:tenant - :own) % :tenants
begin;
select set_config('app.tenant_id', :tenant::text, true);
set local role app_user;
\set expect_rows :own
update invoices set overdue = false where id = :id;
rollback;
