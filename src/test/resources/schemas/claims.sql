-- Roles and tenants in the claims of a token, as under PostgREST, with a table of each role's permissions.
create role api_user;
create type app_role as enum ('viewer', 'agent', 'admin');
create type permission as enum ('tickets.read', 'tickets.write', 'audit.read');
create table role_permissions (role app_role, permission permission, primary key (role, permission));
create table tickets (id serial primary key, org_id integer not null, subject varchar(6) not null);
create table audit (id serial primary key, org_id integer not null, detail json not null);

create function claim(name text) returns text language sql stable as $$
    select nullif(current_setting('request.jwt.claims', true), '')::jsonb -> 'app' ->> name
$$;
create function may(wanted permission) returns boolean language sql stable security definer as $$
    select exists (select from role_permissions where permission = wanted and role::text = claim('role'))
$$;

grant select, insert, update, delete on tickets, audit to api_user;
grant usage on all sequences in schema public to api_user;
alter table tickets enable row level security;
alter table audit enable row level security;
create policy reads on tickets for select to api_user using (org_id = claim('org_id')::integer and (select may('tickets.read')));
create policy writes on tickets for update to api_user using (org_id = claim('org_id')::integer and (select may('tickets.write')));
create policy admins on audit for select to api_user using (org_id = claim('org_id')::integer and claim('role') = 'admin');
