-- A tenant setting, composite keys, domains, an enum, checks over several columns, and an exclusion constraint.
create role billing_app;
create domain currency as char(3) check (value ~ '^[A-Z]{3}$');
create domain cents as bigint not null check (value >= 0);
create type invoice_state as enum ('draft', 'sent', 'paid');

create table tenants (id uuid primary key, slug varchar(12) not null unique);
create table customers (
    tenant_id uuid not null references tenants,
    id integer not null,
    email text not null check (email like '%@%.%'),
    address jsonb not null check (address ? 'city'),
    primary key (tenant_id, id),
    unique (tenant_id, email)
);
create table invoices (
    tenant_id uuid not null default current_setting('app.tenant_id')::uuid references tenants,
    id bigserial,
    customer_id integer not null,
    state invoice_state not null,
    total cents,
    currency currency not null,
    discount numeric(3, 2) not null check (discount < 0.9),
    issued date not null,
    due date not null,
    paid_at timestamptz,
    period tstzrange not null,
    exclude using gist (period with &&),
    check (due > issued),
    check ((state = 'paid') = (paid_at is not null)),
    primary key (tenant_id, id),
    foreign key (tenant_id, customer_id) references customers
);

grant select, insert, update, delete on customers, invoices to billing_app;
grant usage on all sequences in schema public to billing_app;
alter table customers enable row level security;
alter table invoices enable row level security;
create policy isolation on customers using (tenant_id = current_setting('app.tenant_id')::uuid);
create policy isolation on invoices using (tenant_id = current_setting('app.tenant_id')::uuid);
