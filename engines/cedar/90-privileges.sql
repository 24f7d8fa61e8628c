-- Takes every function of the engine from PUBLIC but three, and gives the entry points their settings, which the
-- functions that they call inherit.
--
-- The planner settings make each query an index lookup that is planned once for a session. Left to itself, the
-- planner would keep a sequential scan chosen while a table was small, or plan every call anew.
do $$
declare
    f record;
begin
    for f in
        select oid::regprocedure as signature, proname as name from pg_proc
        where pronamespace = 'permissions'::regnamespace and proname ~ '^_?cedar_'
    loop
        execute format('revoke all on function %s from public', f.signature);
        if f.name ~ '^cedar_|^_cedar_delete_subject$' and f.name <> 'cedar_uid' then
            execute format(
                'alter function %s security definer'
                ' set search_path = pg_catalog, pg_temp set standard_conforming_strings = on'
                ' set plan_cache_mode = force_generic_plan set enable_seqscan = off set enable_bitmapscan = off'
                ' set jit = off',
                f.signature);
        end if;
    end loop;
end $$;

-- A printed plan would show the names of the memo's settings.
alter function permissions.cedar_is_authorized_current set debug_print_plan = off;

grant execute on function
    permissions.cedar_is_authorized_current(text, text, jsonb, boolean),
    permissions.cedar_list_resources_current(text, text),
    permissions.cedar_uid(text, text)
to public;
