-- The tuple store. Nothing here has a foreign key: writers would all lock the same few parent rows.

-- A kind is what tuples share apart from their two ids. Kinds outlive the model that introduced them.
create table permissions._fga_kinds (
    id integer generated always as identity primary key,
    -- document#viewer@user, document#viewer@user:* or document#viewer@team#member
    signature text collate "C" not null unique,
    object_type text not null,
    subject_type text not null
);

create table permissions._fga_tuples (
    kind integer not null,
    -- What is known of the condition, so that most reads need only the primary key's index:
    --   0        there is none
    --   1        the stored context alone does not decide it
    --   n or -n  the stored context alone makes definition n of _fga_conditions true or false
    verdict smallint not null,
    subject_id text collate "C" not null,
    object_id text collate "C" not null,
    condition text,
    context jsonb,
    -- Keys arrive in no order, so room left by a rebuild would only put off each page's first split.
    primary key (kind, subject_id, object_id) include (verdict) with (fillfactor = 100)
);

-- The way from an object to its subjects. A hash takes a fifth of the room of the two ids.
create index _fga_tuples_by_object on permissions._fga_tuples (hashtextextended(object_id, kind))
    with (fillfactor = 100);

-- One plan serves every subject. An average inflated by a few huge groups would make each call
-- allocate hash tables for thousands of rows; small ones grow when they must.
alter table permissions._fga_tuples alter column subject_id set (n_distinct = -1);

-- The stored tuples of one kind on one object. The planner inlines this.
create function permissions._fga_stored_on(of_kind integer, id text)
returns setof permissions._fga_tuples
language sql stable as $$
    select t.*
    from permissions._fga_tuples t
    where hashtextextended(t.object_id, t.kind) = hashtextextended(id collate "C", of_kind)
        -- While the table is tiny, reading all of the primary key looks as cheap, and that plan would
        -- be kept. No index can answer this form of comparison, and none holds tableoid.
        and t.kind is not distinct from of_kind and t.object_id is not distinct from id and t.tableoid <> 0
$$;
