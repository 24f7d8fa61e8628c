-- Each table and view of the user's as JSON, with its policies and whether they apply to the given role.
select json_build_object(
    'name', c.oid::regclass::text,
    'schema', n.nspname,
    'bareName', c.relname,
    'root', (with recursive up (oid, depth) as (
                 select c.oid, 0
                 union all
                 select i.inhparent, depth + 1 from up join pg_inherits i on i.inhrelid = up.oid and i.inhseqno = 1)
             select oid::regclass::text from up order by depth desc limit 1),
    'definition', case when c.relkind = 'v' then pg_get_viewdef(c.oid) else '' end,
    'readsAsCaller', coalesce(array_to_string(c.reloptions, ' ') ~* 'security_invoker=(t|on|y|1)', false),
    'rowSecurity', c.relrowsecurity,
    'columns', array(
        select json_build_object(
            'name', attname, 'spelling', quote_ident(attname), 'type', format_type(atttypid, null),
            'notNull', attnotnull, 'generated', attgenerated <> '')
        from pg_attribute
        where attrelid = c.oid and attnum > 0 and not attisdropped
        order by attnum),
    'indexes', array(
        select json_build_object(
            'name', x.relname, 'method', am.amname, 'partial', i.indpred is not null,
            'keys', array(select pg_get_indexdef(x.oid, k, false) from generate_series(1, i.indnkeyatts) k))
        from pg_index i
        join pg_class x on x.oid = i.indexrelid
        join pg_am am on am.oid = x.relam
        where i.indrelid = c.oid and i.indisvalid
        order by x.relname),
    'triggers', array(
        select json_build_object(
            'function', format('%s.%I', f.pronamespace::regnamespace, f.proname), 'before', t.tgtype & 2 <> 0)
        from pg_trigger t
        join pg_proc f on f.oid = t.tgfoid
        where t.tgrelid = c.oid and not t.tgisinternal),
    'policies', array(
        select json_build_object(
            'table', c.oid::regclass::text,
            'name', quote_ident(p.polname),
            'command', case p.polcmd
                when 'r' then 'select' when 'a' then 'insert' when 'w' then 'update' when 'd' then 'delete' else 'all' end,
            'permissive', p.polpermissive,
            'roles', array(select case when r = 0 then 'public' else r::regrole::text end from unnest(p.polroles) r order by 1),
            'using', coalesce(pg_get_expr(p.polqual, c.oid), ''),
            'check', coalesce(pg_get_expr(p.polwithcheck, c.oid), ''),
            'applies', exists (
                select from unnest(p.polroles) r
                where case when r = 0 then true else pg_has_role(tested.role, r, 'usage') end))
        from pg_policy p
        where p.polrelid = c.oid
        order by p.polname),
    -- pg_stats shows nothing of a table that the reader may not see in full.
    'analyzed', c.relkind not in ('r', 'm')
        or coalesce(pg_stat_get_last_analyze_time(c.oid), pg_stat_get_last_autoanalyze_time(c.oid)) is not null
        or case when has_table_privilege(c.oid, 'select') and not row_security_active(c.oid)
                then exists (select from pg_stats s where s.schemaname = n.nspname and s.tablename = c.relname)
                else c.reltuples >= 0 end,
    'rows', greatest(c.reltuples, 0)::float8,
    'changedRows', pg_stat_get_mod_since_analyze(c.oid))
from pg_class c
join pg_namespace n on n.oid = c.relnamespace
cross join (select ?::name) as tested (role)
where c.relkind in ('r', 'p', 'v', 'm') and n.nspname !~ '^pg_' and n.nspname <> 'information_schema'
order by c.oid
