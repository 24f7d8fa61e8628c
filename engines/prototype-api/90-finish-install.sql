-- Closes every function to PUBLIC but those for the current subject, and pins the settings of every entry point.
--
-- A session keeps a query's first plan, which may date from when the tables were tiny. So the engines leave the planner
-- no choice that depends on size: these settings rule out all but nested loops over index scans, each lookup in a large
-- table is an inlined function fenced by "offset 0", and a second index on the same columns is partial on its leading
-- column, so that it cannot be picked for a lookup from the other end.
create procedure permissions._finish_install()
language plpgsql set search_path = pg_catalog, pg_temp
as $$
declare
    routine record;
begin
    for routine in
        select p.oid::regprocedure as signature, p.proname as name, p.prorettype = 'trigger'::regtype as is_trigger
        from pg_proc p
        where p.pronamespace = 'permissions'::regnamespace
            and p.proname not in ('current_subject_id', 'current_subject_type', '_unfolded_null', 'delete_subject')
    loop
        execute format('revoke execute on routine %s from public', routine.signature);
        if routine.name in ('can', 'accessible', 'has_permission', 'scopes_with_permission') then
            execute format('grant execute on function %s to public', routine.signature);
        end if;
        if not starts_with(routine.name, '_') or routine.is_trigger then
            execute format(
                'alter function %s set search_path = pg_catalog, pg_temp set plan_cache_mode = force_generic_plan
                    set enable_seqscan = off set enable_bitmapscan = off set enable_hashjoin = off
                    set enable_mergejoin = off set enable_memoize = off set enable_hashagg = off set jit = off',
                routine.signature);
        end if;
    end loop;
end
$$;
