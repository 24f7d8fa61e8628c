-- The tuple store. Nothing here has a foreign key: writers would all lock the same few parent rows.

-- A kind is what tuples share apart from their two ids. Kinds outlive the model that introduced them.
create table permissions._fga_kinds (
    id integer generated always as identity primary key,
    -- document#viewer@user, document#viewer@user:* or document#viewer@team#member
    signature text collate "C" not null unique,
    object_type text not null,
    subject_type text not null
);

-- An id as it is stored: 16 bytes for a UUID as PostgreSQL prints it, and UTF-8 for any other. Text of 16 bytes gets
-- a zero after it, which no text holds. The planner inlines these four functions.
create function permissions._fga_pack(id text) returns bytea
language sql stable
return case
    -- One expression that counted the digits would take four times as long.
    when id collate "C" like '________-____-____-____-____________'
        and id collate "C" ~ '^[0-9a-f]*-[0-9a-f]*-[0-9a-f]*-[0-9a-f]*-[0-9a-f]*$'
        then decode(replace(id, '-', ''), 'hex')
    when octet_length(convert_to(id, 'UTF8')) = 16 then convert_to(id, 'UTF8') || '\x00'
    else convert_to(id, 'UTF8')
end;

create function permissions._fga_uuid(packed bytea) returns uuid
language sql immutable
return case when octet_length(packed) = 16 then encode(packed, 'hex')::uuid end;

create function permissions._fga_unpack(packed bytea) returns text
language sql stable
return coalesce(permissions._fga_uuid(packed)::text, convert_from(rtrim(packed, '\x00'), 'UTF8')) collate "C";

create function permissions._fga_hash(kind integer, packed bytea) returns bigint
language sql immutable
return hashtextextended(encode(packed, 'hex') collate "C", kind);

create table permissions._fga_tuples (
    kind integer not null,
    -- What is known of the condition, so that most reads need only an index:
    --   0        there is none
    --   1        the stored context alone does not decide it
    --   n or -n  the stored context alone makes definition n of _fga_conditions true or false
    verdict smallint not null,
    packed_subject bytea not null,
    packed_object bytea not null,
    condition text,
    context jsonb
);

-- The way from a subject to its objects. Lists read _fga_uuid from here, as working it out would take longer than
-- finding the row. Keys arrive in no order, so room left by a rebuild would only put off each page's first split.
create unique index _fga_tuples_by_subject
    on permissions._fga_tuples (kind, packed_subject, packed_object, permissions._fga_uuid(packed_object))
    include (verdict) nulls not distinct with (fillfactor = 100);

-- An index with an expression cannot be a primary key, and a publication of the table would then refuse deletes.
alter table permissions._fga_tuples replica identity full;

-- The way from an object to its subjects. A hash takes less than half the room of the two ids.
create index _fga_tuples_by_object on permissions._fga_tuples (permissions._fga_hash(kind, packed_object))
    with (fillfactor = 100);

-- One plan serves every subject. An average inflated by a few huge groups would make each call
-- allocate hash tables for thousands of rows; small ones grow when they must.
alter table permissions._fga_tuples alter column packed_subject set (n_distinct = -1);

-- The stored tuples of one kind on one object. The planner inlines this.
create function permissions._fga_stored_on(of_kind integer, packed bytea)
returns setof permissions._fga_tuples
language sql stable as $$
    select t.*
    from permissions._fga_tuples t
    where permissions._fga_hash(t.kind, t.packed_object) = permissions._fga_hash(of_kind, packed)
        -- While the table is tiny, reading all of the other index looks as cheap, and that plan would
        -- be kept. No index can answer this form of comparison, and none holds tableoid.
        and t.kind is not distinct from of_kind and t.packed_object is not distinct from packed and t.tableoid <> 0
$$;

-- A tuple with its ids as text, as requests bring it and as the general evaluator reads it.
create type permissions._fga_tuple as (
    kind integer,
    verdict smallint,
    subject_id text collate "C",
    object_id text collate "C",
    condition text,
    context jsonb
);
