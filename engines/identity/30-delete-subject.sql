-- Removes a subject from every installed engine, and counts the rows removed. An engine takes part by defining
-- permissions._ENGINE_delete_subject(subject_type text, subject_id text) returns bigint.
create function permissions.delete_subject(subject_type text, subject_id text) returns bigint
language plpgsql security definer set search_path = pg_catalog, pg_temp set standard_conforming_strings = on
as $$
declare
    purge name;
    removed bigint;
    total bigint := 0;
begin
    if subject_type is null or subject_id is null then
        raise exception 'delete_subject needs a subject type and a subject id' using
            errcode = 'null_value_not_allowed',
            detail = 'rbac:null_argument argument='
                || case when subject_type is null then 'subject_type' else 'subject_id' end,
            hint = 'Pass both, as in delete_subject(''user'', ''anne'').';
    end if;
    for purge in
        select p.proname
        from pg_proc p
        where p.pronamespace = 'permissions'::regnamespace
            and p.proname ~ '^_.+_delete_subject$'
            and oidvectortypes(p.proargtypes) = 'text, text'
            and pg_get_userbyid(p.proowner) = current_user -- never run another role's code with the owner's rights
        order by p.proname
    loop
        execute format('select permissions.%I($1, $2)', purge) into removed using subject_type, subject_id;
        total := total + removed;
    end loop;
    return total;
end
$$;

revoke execute on function permissions.delete_subject from public;
