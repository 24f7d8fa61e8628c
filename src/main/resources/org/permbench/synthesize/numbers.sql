-- What the other seed files and the feeders build on. Every seeded value follows from a row of permbench.rows,
-- so each seed gives the same data.
create schema if not exists permbench;

-- One of 1..size for each n. The first take their own number, so that none goes without. A skew above 1 favours
-- the low numbers.
create function permbench.pick(n integer, size integer, skew float8) returns integer
language sql immutable
return case when n <= size then n
            else 1 + floor(size * power((hashint4(n + size) & 2147483647) / 2147483648::float8, skew))::integer end;

-- Row n of any table belongs to one user and one tenant. In a table with :many rows it refers to row many_no,
-- in one with :few to row few_no, and in its own to row above_no. All of those have the same tenant.
create table permbench.rows (
    n integer not null, row_no integer, many_no integer, few_no integer, user_no integer, tenant_no integer,
    above_no integer);

insert into permbench.rows
select n, n, many_no, few_no, user_no, tenant_no,
       coalesce(nullif(many_no, n), nullif(few_no, n), nullif(user_no, n), nullif(tenant_no, n))
from (select generate_series(1, greatest(:rows, 1000)) as n) as numbers,
     lateral (select permbench.pick(n, :many, 1) as many_no offset 0) as m,
     lateral (select permbench.pick(many_no, :few, 1) as few_no offset 0) as f,
     lateral (select permbench.pick(few_no, :users, 2) as user_no offset 0) as u,
     lateral (select case when user_no <= 2 * :tenants then 1 + (user_no - 1) % :tenants
                          else permbench.pick(user_no, :tenants, 2) end as tenant_no offset 0) as t;

alter table permbench.rows add primary key (n);
analyze permbench.rows;

-- Some other user of the same tenant.
create table permbench.tenants as
select tenant_no, array_agg(n order by n) as users from permbench.rows where n <= :users group by tenant_no;
alter table permbench.tenants add primary key (tenant_no);

create function permbench.colleague(user_no integer, n integer) returns integer
language sql stable
return (select coalesce(others[1 + (hashint4(colleague.n) & 2147483647) % greatest(1, cardinality(others))], r.n)
        from permbench.rows r
        join permbench.tenants using (tenant_no)
        cross join array_remove(users, r.n) as others
        where r.n = colleague.user_no);

-- The users whom the workloads run as. A tenant's first user is its founder, who has the highest role.
create function permbench.callers() returns setof permbench.rows
language sql stable
begin atomic
    select * from permbench.rows where n <= :users and n % greatest(1, :users / 20) = 0;
end;

create function permbench.founders() returns setof permbench.rows
language sql stable
begin atomic
    select * from permbench.rows where n <= :tenants and n % greatest(1, :tenants / 10) = 0;
end;

-- A caller's row with a number beyond a table's size. Lap 1 is a spare row, which is seeded and which nothing refers
-- to, so that it can be deleted. Lap 2 is not seeded, so that it can be inserted.
create function permbench.beyond(r permbench.rows, size integer, lap integer) returns permbench.rows
language sql immutable
return row(size + (lap - 1) * :users + r.n, r.n, r.n, r.n, r.n, r.tenant_no, r.n)::permbench.rows;

-- The spare users, who have no rows yet, for an insert into a table that takes one row for each user.
create function permbench.newcomers() returns setof permbench.rows
language sql stable
begin atomic
    select m, m, m, m, m, tenant_no, null::integer from permbench.callers(), lateral (select :users + n as m) as spare;
end;

create function permbench.one_of(choices anyarray, n integer) returns anyelement
language sql immutable
as 'select choices[1 + (n - 1) % nullif(cardinality(choices), 0)]';

-- The last digits of n, in this alphabet.
create function permbench.spell(n integer, alphabet text, width integer) returns text
language plpgsql immutable as $$
declare
    word text := '';
begin
    for i in 1..width loop
        word := substr(alphabet, 1 + n % length(alphabet), 1) || word;
        n := n / length(alphabet);
    end loop;
    return word;
end
$$;

-- Moves a sequence past the keys that the seed gives out itself.
create function permbench.skip(sequence regclass, last_key bigint) returns bigint
language sql
return (select setval(sequence, least(seqmax / 4 * 3, greatest(seqstart, last_key)))
        from pg_sequence where seqrelid = sequence and seqincrement > 0);
