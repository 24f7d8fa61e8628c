-- The permissions that a user has in exactly this scope, in byte order.
create function permissions.rbac_user_permissions(user_id text, scope text = null) returns text[]
language plpgsql stable
security definer set search_path = pg_catalog, pg_temp set standard_conforming_strings = on
as $$
#variable_conflict use_variable
begin
    return array(
        select distinct c.name
        from permissions._rbac_assignments a
        join permissions._rbac_conferred c on c.role_id = a.role_id
        where a.user_id = user_id and (a.scope = scope or (a.scope is null and scope is null)) and not c.is_role
        order by c.name);
end
$$;

-- The users who hold a role in exactly this scope, directly or through a role that inherits it.
create function permissions.rbac_users_with_role(role text, scope text = null) returns setof text
language plpgsql stable
security definer set search_path = pg_catalog, pg_temp set standard_conforming_strings = on
as $$
#variable_conflict use_variable
begin
    return query
    select distinct a.user_id
    from permissions._rbac_conferred c
    join permissions._rbac_assignments a on a.role_id = c.role_id
    where c.name = role and c.is_role and (a.scope = scope or (a.scope is null and scope is null));
end
$$;

revoke execute on function permissions.rbac_user_permissions, permissions.rbac_users_with_role from public;
