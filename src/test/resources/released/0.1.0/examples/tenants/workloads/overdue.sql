-- A tenant's overdue invoices, in any order.
begin;
select set_config('app.tenant_id', :tenant::text, true);
set local role app_user;
select cents, number from invoices where overdue;
commit;
