-- Every fact is a tuple, and nothing about tuples is precomputed. A subject type is plain (user), or names the holders
-- of a relation (group#member).
create table permissions._tuples (
    object_type text collate "C",
    object_id text collate "C",
    relation text collate "C",
    subject_type text collate "C",
    subject_id text collate "C",
    primary key (object_id, object_type, relation, subject_type, subject_id)
);
create index on permissions._tuples (subject_id, subject_type, object_type, relation, object_id)
where subject_id is not null;

-- The model. A rule comes from define_relation or from a role.
create table permissions._rules (
    object_type text collate "C" check (strpos(object_type, '#') = 0),
    relation text collate "C" check (strpos(relation, '#') = 0),
    kind text collate "C" check (kind in ('subjects', 'implied_by', 'from_parent', 'excluded_by')),
    source text collate "C",
    from_role boolean,
    primary key (object_type, relation, kind, source, from_role)
);

-- The model as searches read it. A search moves between nodes: a subject, or "type#relation" on one object. A hop says
-- that a tuple (object_type, relation, subject_type) leads from the node "needs" on its subject to the node "gives" on
-- its object. Each target lists only the hops that can lead to it; an onward hop gives what another of them needs.
create table permissions._hops (
    target text collate "C",
    needs text collate "C",
    gives text collate "C",
    object_type text collate "C" not null,
    relation text collate "C",
    subject_type text collate "C",
    onward boolean not null,
    primary key (target, needs, gives, relation, subject_type)
);

create type permissions._node as (kind text collate "C", id text collate "C");
