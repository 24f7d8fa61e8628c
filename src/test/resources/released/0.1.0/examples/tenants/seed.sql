grant select on customers to :"role";
grant select, insert, update on invoices to :"role";

-- Every tenant has customers of the same names, so a leak shows as a second row.
insert into customers (tenant_id, name, email)
select tenant, name, mailbox || '@tenant' || tenant || '.example'
from generate_series(1, :tenants) tenant,
    (values ('O''Brien', 'obrien'), ('Müller', 'mueller'), ('Smith, Jones & Co', 'office')) known (name, mailbox);

-- Invoice n belongs to tenant 1 + n % tenants.
insert into invoices (id, tenant_id, number, cents, overdue)
select n, 1 + n % :tenants, 'INV-' || n, 100 + n % 9000, n / :tenants % 20 = 0
from generate_series(0, :invoices - 1) n;
