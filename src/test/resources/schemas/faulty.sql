-- A table that cannot be filled, one that needs it, a policy that recurses, a read that finds nothing, a quota, and
-- two leaks.
create role app;
create table notes (id integer primary key, owner integer not null, body text);
create table vault (id integer primary key, owner integer not null, proof text not null check (md5(proof) like 'abcdef%'));
create table vault_items (id integer primary key, owner integer not null, vault_id integer not null references vault);
create table circles (id integer primary key, owner integer not null);
create table puzzles (id integer primary key, owner integer not null, answer text not null);
create table letters (id integer primary key, owner integer not null, body text);
create function quota() returns trigger language plpgsql as $$
begin
    if (select count(*) from letters where owner = new.owner) >= 3 then raise exception 'too many letters'; end if;
    return new;
end $$;
create trigger quota before insert on letters for each row execute function quota();
create view all_notes as select * from notes;
create function me() returns integer language sql stable return nullif(current_setting('app.user_id', true), '')::integer;

grant select on all tables in schema public to app;
grant delete on letters to app;
alter table notes enable row level security;
alter table vault enable row level security;
alter table vault_items enable row level security;
alter table circles enable row level security;
alter table puzzles enable row level security;
alter table letters enable row level security;
create policy own on notes using (owner = me());
create policy own on vault using (owner = me());
create policy own on vault_items using (owner = me());
create policy own on circles using (id in (select id from circles where owner = me()));
create policy own on puzzles using (owner = me() and md5(answer) like 'abcdef%');
create policy own on letters for select using (owner = me());
create policy anyone on letters for delete using (true);
