-- What policies call. PL/pgSQL keeps each query's plan for the session, and no index serves "is not distinct from", so
-- an app-wide test and a scoped one are separate queries.

-- All that the caller holds, by scope. It is empty for a subject that is not a user.
create view permissions._rbac_held as
select a.scope, c.name, c.is_role
from permissions._rbac_assignments a
join permissions._rbac_conferred c on c.role_id = a.role_id
where a.user_id = permissions.current_subject_id() and permissions.current_subject_type() = 'user';

-- Whether the caller has the permission in exactly this scope.
create function permissions.rbac_has_permission(permission text, scope text = null) returns boolean
language plpgsql stable
security definer set search_path = pg_catalog, pg_temp set standard_conforming_strings = on
as $$
#variable_conflict use_variable
begin
    if scope is null then
        perform from permissions._rbac_held h where h.scope is null and h.name = permission and not h.is_role;
    else
        perform from permissions._rbac_held h where h.scope = scope and h.name = permission and not h.is_role;
    end if;
    return found;
end
$$;

-- Whether the caller has the role, or one that inherits it, in exactly this scope.
create function permissions.rbac_has_role(role text, scope text = null) returns boolean
language plpgsql stable
security definer set search_path = pg_catalog, pg_temp set standard_conforming_strings = on
as $$
#variable_conflict use_variable
begin
    if scope is null then
        perform from permissions._rbac_held h where h.scope is null and h.name = role and h.is_role;
    else
        perform from permissions._rbac_held h where h.scope = scope and h.name = role and h.is_role;
    end if;
    return found;
end
$$;

-- The scopes in which the caller has the permission, each once. Leave plan_time_guard out: its default keeps the
-- planner from running this function for an estimate.
create function permissions.rbac_scopes_with_permission(
    permission text,
    plan_time_guard boolean = permissions._unfolded_null()
) returns text[]
language plpgsql stable
security definer set search_path = pg_catalog, pg_temp set standard_conforming_strings = on
as $$
begin
    return array(
        select distinct h.scope
        from permissions._rbac_held h
        where h.scope is not null and h.name = permission and not h.is_role);
end
$$;

grant execute on function
    permissions.rbac_has_permission, permissions.rbac_has_role, permissions.rbac_scopes_with_permission
to public;
