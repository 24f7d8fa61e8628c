-- Anyone may ask about the current subject. All else is for the owner, and for roles it grants to.
do $$
declare
    f record;
begin
    for f in
        select p.oid::regprocedure as signature, p.proname as name
        from pg_catalog.pg_proc p
        where p.pronamespace = 'permissions'::regnamespace and p.proname ~ '^_?fga_'
    loop
        execute format('revoke all on function %s from public', f.signature);
        if f.name ~ '^fga_' or f.name = '_fga_delete_subject' then
            execute format('alter function %s %s', f.signature, permissions._fga_settings(f.name <> 'fga_write_tuple'));
        end if;
    end loop;
end
$$;

grant execute on function
    permissions.fga_check_current(text, text),
    permissions.fga_list_objects_current(text, text),
    permissions.fga_list_object_ids_current(text, text)
to public;
