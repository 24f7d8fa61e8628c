create table notes (
    id bigint primary key,
    owner_id integer not null,
    title text not null
);
create index on notes (owner_id, id);

alter table notes enable row level security;
create policy own_notes on notes
    using (owner_id = nullif(current_setting('app.user_id', true), '')::integer);
