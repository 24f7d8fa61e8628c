-- Stands in for pgsodium's keys and its deterministic encryption, which here leaves a message as it is.
create schema if not exists pgsodium;

create table pgsodium.key (
    id uuid primary key default gen_random_uuid(),
    status text default 'valid',
    created timestamptz not null default now(),
    expires timestamptz,
    key_type text,
    key_id bigserial,
    key_context bytea,
    name text unique,
    associated_data text
);

create view pgsodium.valid_key as
select id, name, status, key_type, key_id, key_context, created, expires, associated_data from pgsodium.key;

create function pgsodium.create_key(
    key_type text default 'aead-det', name text default null, raw_key bytea default null,
    raw_key_nonce bytea default null, parent_key uuid default null, key_context bytea default 'pgsodium',
    expires timestamptz default null, associated_data text default '')
returns pgsodium.valid_key
language sql as $$
    insert into pgsodium.valid_key (key_type, name, key_context, expires, associated_data)
    values (key_type, name, key_context, expires, associated_data)
    returning *
$$;

create function pgsodium.randombytes_buf(size integer) returns bytea
language sql
as $$ select substr(string_agg(uuid_send(gen_random_uuid()), ''), 1, size) from generate_series(0, size / 16) $$;

create function pgsodium.crypto_aead_det_noncegen() returns bytea
language sql
as $$ select pgsodium.randombytes_buf(16) $$;

-- Gives the statements that create both directions, for a key and for the id of one.
select format(
    'create function pgsodium.crypto_aead_det_%s(message bytea, additional bytea, %s, nonce bytea default null)
     returns bytea language sql as $$ select message $$',
    direction, key)
from unnest(array['encrypt', 'decrypt']) direction, unnest(array['key bytea', 'key_uuid uuid']) key;
