-- One customer by name.
begin;
select set_config('app.tenant_id', :tenant::text, true);
set local role app_user;
select email from customers where name = :name;
commit;
