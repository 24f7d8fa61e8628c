-- Each function that is not built in, as JSON. Before version 14 there is no body in standard SQL.
select json_build_object(
    'name', format('%I.%I', n.nspname, p.proname),
    'schema', n.nspname,
    'bareName', p.proname,
    'parameters', array(
        select json_build_object(
            'name', coalesce(a.name, ''), 'type', format_type(a.type, -1),
            'fallback', coalesce(pg_get_function_arg_default(p.oid, a.place::integer), ''))
        from unnest(coalesce(p.proallargtypes, p.proargtypes::oid[]), p.proargnames, p.proargmodes)
            with ordinality as a (type, name, mode, place)
        where coalesce(a.mode, 'i') in ('i', 'b', 'v')
        order by a.place),
    'result', format_type(p.prorettype, -1),
    'returnsSet', p.proretset,
    'language', l.lanname,
    'volatility', case p.provolatile when 'i' then 'immutable' when 's' then 'stable' else 'volatile' end,
    'definer', p.prosecdef,
    'strict', p.proisstrict,
    'parallelSafe', p.proparallel = 's',
    'body', case when body.standard
                 then substring(pg_get_functiondef(p.oid) from '\n((?:RETURN |BEGIN ATOMIC).*)$')
                 else p.prosrc end,
    'standardBody', body.standard,
    'settings', coalesce(p.proconfig, '{}'),
    'owner', p.proowner::regrole::text,
    'callers', array(
        select distinct case when grantee = 0 then 'public' else grantee::regrole::text end
        from aclexplode(coalesce(p.proacl, acldefault('f', p.proowner)))
        order by 1))
from pg_proc p
join pg_namespace n on n.oid = p.pronamespace
join pg_language l on l.oid = p.prolang
cross join lateral (
    select l.lanname = 'sql' and p.prosrc = '' and pg_get_functiondef(p.oid) ~ '\n(RETURN |BEGIN ATOMIC)'
) as body (standard)
where p.prokind = 'f' and n.nspname !~ '^pg_' and n.nspname <> 'information_schema'
order by p.oid
