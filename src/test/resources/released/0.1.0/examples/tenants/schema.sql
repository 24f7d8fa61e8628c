create table customers (
    tenant_id integer not null,
    name text not null,
    email text not null,
    primary key (tenant_id, name)
);

create table invoices (
    id bigint primary key,
    tenant_id integer not null,
    number text not null,
    cents integer not null,
    overdue boolean not null
);
create index on invoices (tenant_id) where overdue;

-- The tenant of this transaction, or null.
create function current_tenant() returns integer
language sql stable
return nullif(current_setting('app.tenant_id', true), '')::integer;

alter table customers enable row level security;
alter table invoices enable row level security;
create policy own_tenant on customers using (tenant_id = current_tenant());
create policy own_tenant on invoices using (tenant_id = current_tenant());
