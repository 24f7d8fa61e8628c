-- Ids are never reused, so a role that is dropped and created again starts without holders.
create table permissions._rbac_roles (
    id integer generated always as identity primary key,
    name text collate "C" not null unique
);

-- All that a role confers: itself, the roles it inherits at any depth, and the permissions of them all. Roles cannot be
-- edited, so these rows are written once and no read recurses.
create table permissions._rbac_conferred (
    role_id integer not null references permissions._rbac_roles on delete cascade,
    is_role boolean not null,
    name text collate "C" not null,
    primary key (name, role_id) include (is_role)
);
create index on permissions._rbac_conferred (role_id);

-- A null scope is app-wide. A foreign key would make all concurrent assignments lock the same few role rows, so there
-- is none: rbac_drop_role locks this table instead.
create table permissions._rbac_assignments (
    role_id integer not null,
    user_id text collate "C" not null,
    scope text collate "C",
    unique nulls not distinct (user_id, scope, role_id)
);
create index on permissions._rbac_assignments (role_id, scope);
