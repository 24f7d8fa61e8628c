-- Memberships with roles from a list, a session row, a circle of keys that are not null, and rows shared with colleagues.
create role web;
create schema private;
create table roles (id serial primary key, name text not null unique);
insert into roles (name) values ('guest'), ('editor'), ('admin');

create table people (id bigint primary key, home_id bigint not null);
create table orgs (id bigint primary key, owner_id bigint not null references people);
alter table people add foreign key (home_id) references orgs;
create table private.sessions (token uuid primary key, user_id bigint not null references people, expires_at timestamptz not null);
create table memberships (
    org_id bigint references orgs,
    user_id bigint references people,
    role_id integer not null references roles,
    status text not null default 'invited',
    primary key (org_id, user_id)
);
create table reports (id bigint primary key, org_id bigint not null references orgs, title text not null);
create table payouts (id bigint primary key, org_id bigint not null references orgs, amount numeric not null);
create table drafts (id bigint primary key, author_id bigint not null references people, title text not null);
create table draft_shares (draft_id bigint references drafts on delete cascade, user_id bigint references people, primary key (draft_id, user_id));

create function me() returns bigint language sql stable security definer as $$
    select user_id from private.sessions
    where token = nullif(current_setting('app.session', true), '')::uuid and expires_at > now()
$$;
create function orgs_with(wanted text[]) returns bigint[] language plpgsql stable security definer as $$
declare
    caller bigint := me();
begin
    return array(
        select m.org_id from memberships m join roles r on r.id = m.role_id
        where m.user_id = caller and m.status = 'accepted' and r.name = any (wanted));
end $$;

grant select, insert, update, delete on reports, payouts, drafts to web;
grant select on draft_shares to web;
alter table reports enable row level security;
alter table payouts enable row level security;
alter table drafts enable row level security;
create policy staff on reports using (org_id = any ((select orgs_with('{editor,admin}'))::bigint[]));
create policy admins on payouts using (org_id = any ((select orgs_with('{admin}'))::bigint[]));
create policy own on drafts using (author_id = (select me()));
create policy shared on drafts for select using (id in (select draft_id from draft_shares where user_id = (select me())));
