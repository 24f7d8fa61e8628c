create table public.__diesel_schema_migrations (
    version varchar(50) primary key,
    run_on timestamp not null default now()
);
