create schema crowded;
create schema bench;

create procedure bench.create_tables(lowest integer, highest integer)
language plpgsql
as $$
begin
    for n in lowest..highest loop
        execute format('create table crowded.%I ()', 't' || n);
    end loop;
end
$$;

-- Tables spread evenly from the last one down. Checking them all would scan pg_class and prune its dead rows, which is
-- work that the next timed statement is meant to meet.
create view bench.checked_tables as
select distinct 'crowded.t' || :tables::integer - i * :tables::bigint / :checked_tables::integer as name
from generate_series(0, :checked_tables::integer - 1) i;

-- Each batch commits, and so frees its locks.
select format('call bench.create_tables(%s, %s)', lowest, least(lowest + 999, :tables::integer))
from generate_series(1, :tables::integer, 1000) lowest
\gexec
