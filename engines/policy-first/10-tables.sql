-- Facts: who holds which role on what, and what is in what. A fact allows nothing until a policy says so.
create table permissions._grants (
    subject_type text collate "C",
    subject_id text collate "C",
    role text collate "C",
    object_type text collate "C",
    object_id text collate "C",
    primary key (subject_id, subject_type, object_type, object_id, role)
);

-- Membership and containment alike.
create table permissions._links (
    child_type text collate "C",
    child_id text collate "C",
    parent_type text collate "C",
    parent_id text collate "C",
    primary key (child_id, child_type, parent_type, parent_id)
);
create index on permissions._links (parent_id, parent_type, child_type, child_id) where parent_id is not null;

-- One row for each action of a policy. put_policy explains the columns.
create table permissions._policies (
    id text collate "C",
    effect text collate "C" not null,
    action text collate "C",
    role text collate "C",
    scope_type text collate "C",
    scope_id text collate "C",
    principal_type text collate "C",
    principal_id text collate "C",
    resource_types text[] collate "C",
    primary key (action, id)
);

-- Closure: each role with itself and all that inherit it, and the longest chain between them.
create table permissions._role_closure (
    role text collate "C",
    implied_by text collate "C",
    depth integer not null,
    primary key (role, implied_by)
);

-- Closure: each inner node, which is one that has a child, with itself and all its ancestors. Leaves, by far the most
-- nodes, have no rows here and are one link away.
create table permissions._ancestors (
    node_type text collate "C",
    node_id text collate "C",
    ancestor_type text collate "C",
    ancestor_id text collate "C",
    primary key (node_id, node_type, ancestor_type, ancestor_id)
);
create index on permissions._ancestors (ancestor_type, ancestor_id, node_type, node_id) where ancestor_type is not null;
