-- dbmate and golang-migrate share this name. Only the latter has "dirty".
create table public.schema_migrations (version varchar primary key, dirty boolean not null default false);
