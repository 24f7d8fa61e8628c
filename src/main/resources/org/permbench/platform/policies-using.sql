-- The tables with a policy that matches a regular expression, itself or in a function that it reaches. Functions are
-- followed by name, as PostgreSQL does not record what a body in quotes calls.
with recursive
    given (mention) as (select ?::text),
    bodies as materialized (
        select p.proname::text as name, coalesce(nullif(p.prosrc, ''), pg_get_functiondef(p.oid)) as body
        from pg_proc p
        where p.pronamespace not in ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)
            and p.prokind = 'f'
            and p.prorettype <> 'trigger'::regtype
            and not exists (select from pg_depend where classid = p.tableoid and objid = p.oid and deptype = 'e')),
    reaching (name) as (
        select name from bodies, given where body ~ mention
        union
        select caller.name
        from reaching join bodies caller on strpos(replace(caller.body, '"', ''), reaching.name || '(') > 0)
select distinct polrelid::regclass::text
from pg_policy, given, concat(pg_get_expr(polqual, polrelid), ' ', pg_get_expr(polwithcheck, polrelid)) expression
where expression ~ mention or exists (select from reaching where strpos(expression, name || '(') > 0)
order by 1
