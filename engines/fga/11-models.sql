-- Models, and the graph that each is reduced to. All of these rows are written once.

create table permissions._fga_models (
    number integer generated always as identity primary key,
    id text not null unique,
    created_at timestamptz not null,
    definition jsonb not null,
    -- {type: {relation: node}}
    relations jsonb storage external not null default '{}',
    -- {signature: {"kind": kind, "conditions": {name: definition}}}; the name '' admits a tuple without one
    restrictions jsonb storage external not null default '{}'
);

-- A node is a relation, or an unnamed operand of "and" or "but not". It holds if any of its rules does.
create table permissions._fga_nodes (
    id integer generated always as identity primary key,
    model integer not null,
    object_type text not null,
    relation text,
    -- The node and those that it takes in whole through computed relations, as a viewer does an editor.
    includes integer[] not null default '{}',
    -- The node and all that it depends on. The next four columns describe this set.
    beneath integer[] not null default '{}',
    subject_types text[] not null default '{}',
    has_conditions boolean not null default false,
    has_operators boolean not null default false,
    recurs_through_operator boolean not null default false,
    -- The nodes that tuples lead to in a recursion, if this is one of them.
    cycle integer[] not null default '{}',
    -- The most tuples that an answer can follow outside of recursions.
    height integer not null default 0
);
create index on permissions._fga_nodes (model);

-- A rule gives its node on an object to
--   subject   the subject that a tuple names
--   wildcard  every subject of the type, if a tuple says so
--   userset   whoever has `source` on the object in a tuple's userset
--   parent    whoever has `source` on the object that a tuple names ("from")
--   computed  whoever has `source` on the same object
--   and       whoever has both `source` and `other` on the same object
--   but not   whoever has `source` and lacks `other` on the same object
create table permissions._fga_rules (
    id integer generated always as identity primary key,
    node integer not null,
    form text not null,
    source integer,
    other integer,
    kind integer,
    subject_type text,
    conditions jsonb
);
create index on permissions._fga_rules (node);
create index on permissions._fga_rules (source);

-- Compiled conditions. Models that define one alike share the row, and with it the tuples' verdicts.
create table permissions._fga_conditions (
    id integer generated always as identity (start with 2) primary key,
    -- {name: type}, such as {"tags": "list<string>"}
    parameters jsonb not null,
    expression text not null,
    compiled text not null
);

-- What validating a request needs of a model.
create type permissions._fga_model as (number integer, relations jsonb, restrictions jsonb);
