-- Quoted names in mixed case, with spaces and keywords, a bypass that a caller must not take, and a switch
-- that a caller must turn on.
create role "App User";
create schema "Sales Data";
create type "Sales Data"."Kind" as enum ('O''Brien', 'two words');
create table "Sales Data"."Company" ("id" text primary key, "Name" text not null);
create table "Sales Data"."Order" (
    "Order Id" text primary key,
    "companyId" text not null references "Sales Data"."Company",
    "select" "Sales Data"."Kind" not null,
    "50% ""off"" {n}" integer not null check ("50% ""off"" {n}" between 200 and 300),
    n integer
);
grant usage on schema "Sales Data" to "App User";
grant select, insert, update, delete on "Sales Data"."Order" to "App User";
alter table "Sales Data"."Order" enable row level security;
create policy "Tenant isolation" on "Sales Data"."Order" using ("companyId"::uuid = current_setting('app.companyId', true)::uuid);
create policy "Bypass" on "Sales Data"."Order" using (current_setting('app.bypass_rls', true) = 'on');
create policy "Unchecked" on "Sales Data"."Order" using (not current_setting('app.checked', true)::boolean);
