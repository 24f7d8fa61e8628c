-- Each user is a role of the database.
create role staff;
create table memos (id serial primary key, author name not null default current_user, readers text[], body text not null);
grant select, insert, update, delete on memos to staff;
grant usage on sequence memos_id_seq to staff;
alter table memos enable row level security;
create policy own on memos using (author = current_user);
create policy reads on memos for select using (current_user = any (readers));
