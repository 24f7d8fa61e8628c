-- Stands in for pgmq. Queue NAME is the table pgmq.q_NAME, and its archive is pgmq.a_NAME, as in the real one.
create schema if not exists pgmq;

create table pgmq.meta (
    queue_name varchar primary key,
    is_partitioned boolean not null default false,
    is_unlogged boolean not null default false,
    created_at timestamptz not null default now()
);

create type pgmq.message_record as (
    msg_id bigint, read_ct integer, enqueued_at timestamptz, vt timestamptz, message jsonb, headers jsonb);

create function pgmq.format_table_name(queue_name text, prefix text) returns text
language sql immutable
as $$ select lower(prefix || '_' || queue_name) $$;

-- A statement with the queue's table in place of %1$s, and its archive in place of %2$s.
create function pgmq._on(queue_name text, statement text) returns text
language sql immutable as $$
    select format(
        statement,
        'pgmq.' || quote_ident(pgmq.format_table_name(queue_name, 'q')),
        'pgmq.' || quote_ident(pgmq.format_table_name(queue_name, 'a')))
$$;

create function pgmq.create(queue_name text) returns void
language plpgsql as $$
begin
    insert into pgmq.meta values (queue_name) on conflict do nothing;
    if found then
        execute pgmq._on(queue_name, '
            create table if not exists %1$s (
                msg_id bigint generated always as identity primary key,
                read_ct integer not null default 0,
                enqueued_at timestamptz not null default now(),
                vt timestamptz not null,
                message jsonb,
                headers jsonb);
            create index on %1$s (vt);
            create table if not exists %2$s (like %1$s, archived_at timestamptz not null default now())');
    end if;
end $$;

create function pgmq.create_unlogged(queue_name text) returns void
language sql
as $$ select pgmq.create(queue_name) $$;

create function pgmq.create_non_partitioned(queue_name text) returns void
language sql
as $$ select pgmq.create(queue_name) $$;

create function pgmq.list_queues() returns setof pgmq.meta
language sql stable
as $$ table pgmq.meta $$;

create function pgmq.drop_queue(queue_name text) returns boolean
language plpgsql as $$
begin
    execute pgmq._on(queue_name, 'drop table if exists %1$s, %2$s');
    delete from pgmq.meta where meta.queue_name = drop_queue.queue_name;
    return found;
end $$;

create function pgmq.purge_queue(queue_name text) returns bigint
language plpgsql as $$
declare
    purged bigint;
begin
    execute pgmq._on(queue_name, 'delete from %1$s');
    get diagnostics purged = row_count;
    return purged;
end $$;

create function pgmq.send_batch(queue_name text, msgs jsonb[], delay integer default 0) returns setof bigint
language plpgsql as $$
begin
    return query execute pgmq._on(queue_name, '
        insert into %1$s (vt, message) select clock_timestamp() + make_interval(secs => $2), unnest($1)
        returning msg_id') using msgs, delay;
end $$;

create function pgmq.send(queue_name text, msg jsonb, delay integer default 0) returns setof bigint
language sql
as $$ select pgmq.send_batch(queue_name, array[msg], delay) $$;

-- Hides the oldest visible messages for vt seconds, and returns them.
create function pgmq.read(queue_name text, vt integer, qty integer, conditional jsonb default '{}')
returns setof pgmq.message_record
language plpgsql as $$
begin
    return query execute pgmq._on(queue_name, '
        update %1$s set vt = clock_timestamp() + make_interval(secs => $1), read_ct = read_ct + 1
        where msg_id = any (array(
            select msg_id from %1$s where vt <= clock_timestamp() and ($3 = ''{}'' or message @> $3)
            order by msg_id limit $2 for update skip locked))
        returning msg_id, read_ct, enqueued_at, vt, message, headers') using vt, qty, conditional;
end $$;

create function pgmq.set_vt(queue_name text, msg_id bigint, vt integer) returns setof pgmq.message_record
language plpgsql as $$
begin
    return query execute pgmq._on(queue_name, '
        update %1$s set vt = clock_timestamp() + make_interval(secs => $2) where msg_id = $1
        returning msg_id, read_ct, enqueued_at, vt, message, headers') using msg_id, vt;
end $$;

create function pgmq.delete(queue_name text, msg_ids bigint[]) returns setof bigint
language plpgsql as $$
begin
    return query execute pgmq._on(queue_name, 'delete from %1$s where msg_id = any ($1) returning msg_id') using msg_ids;
end $$;

create function pgmq.delete(queue_name text, msg_id bigint) returns boolean
language sql
as $$ select count(*) > 0 from pgmq.delete(queue_name, array[msg_id]) $$;

create function pgmq.pop(queue_name text) returns setof pgmq.message_record
language plpgsql as $$
declare
    oldest pgmq.message_record;
begin
    for oldest in select * from pgmq.read(queue_name, 0, 1) loop
        perform pgmq.delete(queue_name, oldest.msg_id);
        return next oldest;
    end loop;
end $$;

create function pgmq.archive(queue_name text, msg_ids bigint[]) returns setof bigint
language plpgsql as $$
begin
    return query execute pgmq._on(queue_name, '
        with moved as (delete from %1$s where msg_id = any ($1) returning *)
        insert into %2$s (msg_id, read_ct, enqueued_at, vt, message, headers)
        select msg_id, read_ct, enqueued_at, vt, message, headers from moved
        returning msg_id') using msg_ids;
end $$;

create function pgmq.archive(queue_name text, msg_id bigint) returns boolean
language sql
as $$ select count(*) > 0 from pgmq.archive(queue_name, array[msg_id]) $$;
