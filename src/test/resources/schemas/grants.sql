-- A row for each permission of a user, a table of bans, one of administrators, and a trigger that validates.
create role shop;
create table users (id uuid primary key, email text not null unique);
create table admins (user_id uuid primary key references users);
create table bans (user_id uuid primary key references users);
create table user_permissions (user_id uuid references users, permission text, primary key (user_id, permission));
create table settings (user_id uuid primary key references users, theme text not null);
create table orders (id serial primary key, user_id uuid not null references users, code text not null, contact text not null);
create table refunds (id serial primary key, amount numeric not null);
create table secrets (id serial primary key, secret text not null);

create function validate() returns trigger language plpgsql as $$
begin
    if new.code !~ '^[A-Z]{2}-\d{4}$' then raise exception 'bad code'; end if;
    if new.contact !~ '^\+\d{10,12}$' then raise exception 'bad number'; end if;
    return new;
end $$;
create trigger validate before insert on orders for each row execute function validate();

create function me() returns uuid language sql stable return nullif(current_setting('app.user_id', true), '')::uuid;
create function may(what text) returns boolean language sql stable security definer
return exists (select from user_permissions where user_id = me() and permission = what);

grant select on admins, bans to shop;
grant select, insert, update, delete on settings, orders, refunds, secrets to shop;
grant usage on all sequences in schema public to shop;
alter table settings enable row level security;
alter table orders enable row level security;
alter table refunds enable row level security;
alter table secrets enable row level security;
create policy own on settings using (user_id = (select me()));
create policy own on orders using (user_id = (select me()) and not exists (select from bans where bans.user_id = me()));
create policy reads on refunds for select using ((select may('refunds.read')));
create policy edits on refunds for update using ((select may('refunds.write')));
create policy admins on secrets for select using (exists (select from admins where user_id = me()));
