create table tickets (
    id bigint primary key,
    queue_id integer not null,
    subject text not null
);
create index on tickets (queue_id, id);

-- The array is built once for each statement, and the index does the rest.
alter table tickets enable row level security;
create policy readers on tickets for select
    using (queue_id = any (array(select permissions.fga_list_object_ids_current('queue', 'reader')::integer)));
