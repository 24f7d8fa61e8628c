-- The documents model written out by hand: a table for each kind of fact, and nothing derived from another. Every read
-- walks outward from the user, so each primary key is the only index its table needs. User ids are text, as any text
-- is a valid subject id.

-- In ascending order: a role may do all that the roles before it may.
create type permissions.org_role as enum ('viewer', 'editor', 'admin');

create table permissions.org_members (
    user_id text collate "C",
    org_id uuid,
    role permissions.org_role,
    primary key (user_id, org_id, role)
);

create table permissions.team_members (
    user_id text collate "C",
    team_id uuid,
    primary key (user_id, team_id)
);

-- The members of a team count as members of its parents. Cycles are allowed.
create table permissions.team_parents (
    team_id uuid,
    parent_id uuid,
    primary key (team_id, parent_id)
);

create table permissions.team_shares (
    team_id uuid,
    document_id uuid,
    primary key (team_id, document_id)
);

create table permissions.user_shares (
    user_id text collate "C",
    document_id uuid,
    may_edit boolean,
    primary key (user_id, document_id, may_edit)
);

create table permissions.folder_viewers (
    user_id text collate "C",
    folder_id uuid,
    primary key (user_id, folder_id)
);

create table permissions.folder_documents (
    folder_id uuid,
    document_id uuid,
    primary key (folder_id, document_id)
);
