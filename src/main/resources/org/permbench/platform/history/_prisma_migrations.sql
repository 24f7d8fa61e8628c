create table public._prisma_migrations (
    id varchar(36) primary key,
    checksum varchar(64) not null,
    migration_name varchar(255) not null,
    started_at timestamptz not null default now(),
    finished_at timestamptz,
    rolled_back_at timestamptz,
    applied_steps_count integer not null default 0,
    logs text
);
