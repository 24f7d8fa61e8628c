-- Stands in for pg_cron. Jobs are recorded and never run, so none disturbs a measurement.
create schema if not exists cron;

create table cron.job (
    jobid bigserial primary key,
    schedule text not null,
    command text not null,
    nodename text not null default 'localhost',
    nodeport integer not null default 5432,
    database text not null default current_database(),
    username text not null default current_user,
    active boolean not null default true,
    jobname text,
    constraint jobname_username_uniq unique (jobname, username)
);

create table cron.job_run_details (
    jobid bigint,
    runid bigserial primary key,
    job_pid integer,
    database text,
    username text,
    command text,
    status text,
    return_message text,
    start_time timestamptz,
    end_time timestamptz
);

-- A job of the same name is replaced.
create function cron.schedule(job_name text, schedule text, command text) returns bigint
language sql as $$
    insert into cron.job (jobname, schedule, command) values (job_name, schedule, command)
    on conflict on constraint jobname_username_uniq do update set schedule = $2, command = $3
    returning jobid
$$;

create function cron.schedule(schedule text, command text) returns bigint
language sql
as $$ select cron.schedule(null, schedule, command) $$;

create function cron.schedule_in_database(
    job_name text, schedule text, command text, database text, username text default null, active boolean default true)
returns bigint
language sql
as $$ select cron.schedule(job_name, schedule, command) $$;

create function cron.alter_job(
    job_id bigint, schedule text default null, command text default null,
    database text default null, username text default null, active boolean default null)
returns void
language sql as $$
    update cron.job
    set schedule = coalesce($2, schedule), command = coalesce($3, command), active = coalesce($6, active)
    where jobid = job_id
$$;

-- The real one fails for an unknown job. This gives false, as the job may have been made by hand.
create function cron.unschedule(job_id bigint) returns boolean
language sql
as $$ with gone as (delete from cron.job where jobid = job_id returning 1) select exists (table gone) $$;

create function cron.unschedule(job_name text) returns boolean
language sql
as $$ with gone as (delete from cron.job where jobname = job_name returning 1) select exists (table gone) $$;
