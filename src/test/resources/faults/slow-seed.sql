select pg_sleep(:seed_seconds) as seeding;
