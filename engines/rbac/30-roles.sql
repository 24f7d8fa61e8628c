-- Defines a role with its own permissions and all that the inherited roles confer. Those must exist, so no cycle can
-- arise. No name may be both a role and a permission.
create function permissions.rbac_create_role(role text, permissions text[], inherits text[] = '{}') returns void
language plpgsql security definer set search_path = pg_catalog, pg_temp set standard_conforming_strings = on
as $$
declare
    offender text;
    new_id integer;
begin
    if role is null then
        perform permissions._rbac_refuse_null('role');
    elsif permissions is null or exists (select from unnest(permissions) p where p is null) then
        perform permissions._rbac_refuse_null('permissions');
    elsif inherits is null or exists (select from unnest(inherits) i where i is null) then
        perform permissions._rbac_refuse_null('inherits');
    end if;

    -- One definition at a time, so that the tests below still hold at commit. Checks and assignments do not wait.
    lock table permissions._rbac_roles in share row exclusive mode;

    if exists (select from permissions._rbac_roles r where r.name = role) then
        perform permissions._rbac_refuse('23505', 'role_exists', role, format('role "%s" already exists', role),
            'Roles cannot be edited. Choose another name, or drop the role first.');
    end if;

    select i into offender
    from unnest(inherits) i
    where not exists (select from permissions._rbac_roles r where r.name = i);
    if found then
        perform permissions._rbac_refuse_unknown(offender);
    end if;

    select c.name into offender from permissions._rbac_conferred c where c.name = role
    union all
    select p from unnest(permissions) p
    where p = role or exists (select from permissions._rbac_roles r where r.name = p);
    if found then
        raise exception '"%" cannot be both a role and a permission', offender using
            errcode = 'invalid_parameter_value',
            detail = 'rbac:name_overlap',
            hint = 'Roles and permissions share one namespace. To include a role, name it in inherits.';
    end if;

    insert into permissions._rbac_roles (name) values (role) returning id into new_id;
    insert into permissions._rbac_conferred (role_id, is_role, name)
    select new_id, true, role
    union
    select new_id, false, p from unnest(permissions) p
    union
    select new_id, c.is_role, c.name
    from permissions._rbac_roles r
    join permissions._rbac_conferred c on c.role_id = r.id
    where r.name = any (inherits);
end
$$;

-- Removes a role and its assignments, unless another role inherits it.
create function permissions.rbac_drop_role(role text) returns void
language plpgsql security definer set search_path = pg_catalog, pg_temp set standard_conforming_strings = on
as $$
declare
    dropped_id integer;
    heir text;
begin
    if role is null then
        perform permissions._rbac_refuse_null('role');
    end if;

    -- Waits for definitions and assignments in flight, which may name this role.
    lock table permissions._rbac_roles, permissions._rbac_assignments in share row exclusive mode;

    delete from permissions._rbac_roles r where r.name = role returning r.id into dropped_id;
    if not found then
        perform permissions._rbac_refuse_unknown(role);
    end if;

    select r.name into heir
    from permissions._rbac_conferred c
    join permissions._rbac_roles r on r.id = c.role_id
    where c.name = role
    order by r.id desc;
    if found then
        perform permissions._rbac_refuse('2BP01', 'role_in_use', role,
            format('role "%s" is inherited by "%s"', role, heir), 'Drop the roles that inherit it first.');
    end if;

    delete from permissions._rbac_assignments a where a.role_id = dropped_id;
end
$$;

revoke execute on function permissions.rbac_create_role, permissions.rbac_drop_role from public;
