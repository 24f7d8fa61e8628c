-- Many kinds of object, some made in an order in which they cannot be made again.
create role readers;
create role reader in role readers;
create extension pg_trgm;
create extension hstore;
create schema app;
create table app.notes (id bigint generated always as identity primary key, owner integer not null, body text collate "C", number serial);
create view app.loud with (security_invoker) as select 'x'::text as shout;
create type app.mood as enum ('it''s fine', 'sad');
create domain app.short as text default 'x' check (length(value) < 9);
create type app.pair as (mood app.mood, label app.short);
create function app.shout(words text) returns text language sql immutable return upper(words);
alter table app.notes add pairs app.pair[], add shout text generated always as (app.shout(body)) stored, add check (owner > 0);
create or replace view app.loud with (security_invoker) as select shout from app.notes;
create index on app.notes using gin (body gin_trgm_ops) where owner > 1;
create function app.mine(note app.notes) returns boolean language sql stable security definer
return note.owner = current_setting('app.user_id')::integer;
create materialized view app.owners as select distinct owner from app.notes;

create table app.log (note bigint references app.notes on delete cascade, day date not null, unique (note, day)) partition by range (day);
create table app.log_rest partition of app.log default;
create index on app.log (day);
create table app.base (id integer check (id > 0));
create table app.derived (extra text) inherits (app.base);
create function app.note() returns trigger language plpgsql as $$ begin insert into app.log values (new.id, '2025-01-01'); return new; end $$;
create trigger note after insert on app.notes for each row execute function app.note();

alter table app.log owner to readers;
revoke execute on function app.shout from public;
grant usage on schema app to readers;
grant select on app.loud, app.notes to readers;
grant update (body) on app.notes to reader;
alter table app.notes enable row level security, force row level security;
create policy own on app.notes for select to readers using (app.mine(notes));
create policy "No blanks" on app.notes as restrictive for update using (true) with check (body <> '');
