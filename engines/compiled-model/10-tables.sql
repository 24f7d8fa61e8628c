-- Members in groups, and objects in containers. The two never mix, but are stored and closed in the same way.
create type permissions._hierarchy as enum ('members', 'parents');

create type permissions._node as (type text collate "C", id uuid);

-- Grants and links are stored as written.
create table permissions._grants (
    subject_id uuid,
    object_id uuid,
    subject_type text collate "C",
    object_type text collate "C",
    relation text collate "C",
    primary key (subject_id, subject_type, object_type, relation, object_id)
);

create table permissions._links (
    lower_id uuid,
    upper_id uuid,
    hierarchy permissions._hierarchy,
    lower_type text collate "C",
    upper_type text collate "C",
    primary key (lower_id, hierarchy, lower_type, upper_id, upper_type)
);
create index on permissions._links (upper_id, hierarchy, upper_type, lower_type, lower_id) where upper_id is not null;

-- Every principal with all its groups and every container with all its ancestors, and the longest chain between them.
-- Objects that can contain nothing, by far the most, have no rows here and are one link away.
create table permissions._closure (
    lower_id uuid,
    upper_id uuid,
    hierarchy permissions._hierarchy,
    depth integer not null,
    lower_type text collate "C",
    upper_type text collate "C",
    primary key (lower_id, hierarchy, lower_type, upper_id, upper_type)
);
create index on permissions._closure (upper_id, hierarchy, upper_type) where upper_id is not null;

-- The model as written, in one row. The tables below are compiled from it and the roles.
create table permissions._model (model jsonb not null);
insert into permissions._model values ('{}');

-- The grants that may be written.
create table permissions._relations (
    object_type text collate "C",
    relation text collate "C",
    subject_type text collate "C",
    primary key (object_type, relation, subject_type)
);

-- The links that may be written, and whether the closure covers them.
create table permissions._link_types (
    hierarchy permissions._hierarchy,
    lower_type text collate "C",
    upper_type text collate "C",
    closed boolean not null,
    primary key (hierarchy, lower_type, upper_type)
);

-- Which grant, on the object itself or on an ancestor of holder_type, satisfies or vetoes a permission.
create table permissions._lookups (
    object_type text collate "C",
    permission text collate "C",
    veto boolean,
    on_ancestor boolean,
    holder_type text collate "C",
    relation text collate "C",
    subject_type text collate "C",
    primary key (object_type, permission, veto, on_ancestor, holder_type, relation, subject_type)
);
