-- A role is held on a scope, which is an object of the built-in type tenant, and is stored like any other grant.
create table permissions._roles (
    name text collate "C" primary key,
    permissions text[] collate "C" not null,
    inherits text[] collate "C" not null
);

-- Defines a role with its own permissions and those of the roles it inherits. These must exist, so no cycle can arise.
create function permissions.create_role(role text, permissions text[], inherits text[] = '{}') returns void
language plpgsql
as $$
#variable_conflict use_variable
declare
    offender text;
begin
    perform permissions._lock_graph();
    if exists (select from permissions._roles r where r.name = role) then
        perform permissions._refuse('unique_violation', format('role "%s" already exists', role),
            'Roles cannot be edited. Choose another name.');
    end if;

    select i into offender from unnest(inherits) i where not exists (select from permissions._roles r where r.name = i);
    if found then
        perform permissions._refuse_unknown_role(offender);
    end if;

    insert into permissions._roles values (role, permissions, inherits);
    select r.name into offender from permissions._roles r, permissions._roles o where r.name = any (o.permissions);
    if found then
        perform permissions._refuse('invalid_parameter_value',
            format('"%s" cannot be both a role and a permission', offender), 'To include a role, name it in inherits.');
    end if;
    perform permissions._define_role(role, permissions, inherits);
end
$$;

-- Raises the error for a role that was never created.
create function permissions._refuse_unknown_role(role text) returns void
language sql
return permissions._refuse(
    'invalid_parameter_value', format('role "%s" does not exist', role), 'Create it with create_role.');

-- Gives a user a role in a scope. Doing so twice changes nothing.
create function permissions.assign_role(user_id text, role text, scope text) returns void
language plpgsql
as $$
begin
    perform permissions.add_grant('user', user_id, role, 'tenant', scope);
end
$$;

-- Takes a role in a scope from a user, and tells whether the user had it.
create function permissions.unassign_role(user_id text, role text, scope text) returns boolean
language plpgsql
as $$
begin
    return permissions.remove_grant('user', user_id, role, 'tenant', scope);
end
$$;
