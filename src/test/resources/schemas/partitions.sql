-- Partitions by range, by list and by hash, a table without a key, and a table's owner whom policies are forced on.
create role ingest;
create table events (
    id bigint generated always as identity,
    tenant_id integer not null,
    happened_at timestamptz not null,
    region text not null,
    payload jsonb not null,
    primary key (id, happened_at, region)
) partition by range (happened_at);
create table events_2021 partition of events for values from ('2021-01-01') to ('2022-01-01');
create table events_2022 partition of events for values from ('2022-01-01') to ('2023-01-01') partition by list (region);
create table events_2022_eu partition of events_2022 for values in ('eu');
create table events_2022_us partition of events_2022 for values in ('us', 'ca');
create index on events (tenant_id);

create table samples (tenant_id integer not null, value real not null, source inet not null) partition by hash (tenant_id);
create table samples_0 partition of samples for values with (modulus 2, remainder 0);
create table samples_1 partition of samples for values with (modulus 2, remainder 1);

alter table events owner to ingest;
grant select, insert on samples to ingest;
alter table events enable row level security;
alter table events force row level security;
alter table samples enable row level security;
create policy isolation on events using (tenant_id = nullif(current_setting('app.tenant', true), '')::integer);
create policy isolation on samples using (tenant_id = nullif(current_setting('app.tenant', true), '')::integer);
