-- A tenant that does not exist.
select set_config('app.tenant_id', '0', true);
set local role app_user;
