select pg_sleep(seconds) as loading from gate;
