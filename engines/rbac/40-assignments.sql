-- Gives a user a role in a scope, or app-wide. Doing so twice changes nothing.
create function permissions.rbac_assign_role(user_id text, role text, scope text = null) returns void
language plpgsql security definer set search_path = pg_catalog, pg_temp set standard_conforming_strings = on
as $$
begin
    if user_id is null or role is null then
        perform permissions._rbac_refuse_null(case when user_id is null then 'user_id' else 'role' end);
    end if;
    insert into permissions._rbac_assignments (role_id, user_id, scope)
    select r.id, user_id, scope from permissions._rbac_roles r where r.name = role
    on conflict do nothing;
    if not found then
        if not exists (select from permissions._rbac_roles r where r.name = role) then
            perform permissions._rbac_refuse_unknown(role);
        end if;
    end if;
end
$$;

-- Takes a role from a user in exactly this scope. An assignment or a role that does not exist is no error.
create function permissions.rbac_unassign_role(user_id text, role text, scope text = null) returns void
language plpgsql security definer set search_path = pg_catalog, pg_temp set standard_conforming_strings = on
as $$
#variable_conflict use_variable
begin
    if user_id is null or role is null then
        perform permissions._rbac_refuse_null(case when user_id is null then 'user_id' else 'role' end);
    end if;
    delete from permissions._rbac_assignments a
    using permissions._rbac_roles r
    where r.name = role and a.role_id = r.id and a.user_id = user_id
        and (a.scope = scope or (a.scope is null and scope is null));
end
$$;

-- This engine's part of delete_subject: only users hold roles.
create function permissions._rbac_delete_subject(subject_type text, subject_id text) returns bigint
language sql set search_path = pg_catalog, pg_temp
as $$
    with removed as (
        delete from permissions._rbac_assignments a where subject_type = 'user' and a.user_id = subject_id returning 1
    )
    select count(*) from removed
$$;

revoke execute on function
    permissions.rbac_assign_role, permissions.rbac_unassign_role, permissions._rbac_delete_subject
from public;
