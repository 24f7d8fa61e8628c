create table users (
    id bigint generated always as identity primary key,
    email text not null unique,
    disabled boolean not null default false
);

create table projects (
    id bigint generated always as identity primary key,
    name text not null
);

create table members (
    user_id bigint not null references users,
    project_id bigint not null references projects,
    role text not null default 'member' check (role in ('owner', 'member')),
    primary key (user_id, project_id)
);

create table tasks (
    id bigint generated always as identity primary key,
    project_id bigint not null references projects,
    title text not null,
    done boolean not null default false
);
create index on tasks (project_id, id);
