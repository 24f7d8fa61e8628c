-- Stores a policy in place of any with this id. A request is allowed if some permit matches it and no forbid does. A
-- policy matches when the action is one of its actions and each of these holds, where it is given:
--   scope_type, scope_id          the resource is, or is in, an object of this type (with this id)
--   role                          the principal, or a group that it is in, holds the role on that object
--   principal_type, principal_id  the principal is, or is in, this one
--   resource_types                the resource has one of these types
create function permissions.put_policy(
    policy_id text,
    effect text,
    actions text[],
    role text = null,
    scope_type text = null,
    scope_id text = null,
    principal_type text = null,
    principal_id text = null,
    resource_types text[] = null
) returns void
language plpgsql
as $$
declare
    flaw text := case
        when (effect in ('permit', 'forbid')) is not true then 'the effect must be permit or forbid'
        when coalesce(cardinality(actions), 0) = 0 then 'it needs an action'
        when (principal_type is null) <> (principal_id is null) then 'principal_type and principal_id go together'
        when (scope_type is null) <> (role is null and scope_id is null)
            then 'scope_type goes together with a role, a scope_id or both'
        when effect = 'permit' and scope_type is null then 'a permit needs a scope, so that it can be listed'
    end;
begin
    if flaw is not null then
        perform permissions._refuse('invalid_parameter_value', format('policy "%s": %s', policy_id, flaw),
            'A typical policy is put_policy(id, ''permit'', actions, role => ..., scope_type => ...).');
    elsif role is not null and not exists (select from permissions._roles r where r.name = role) then
        perform permissions._refuse_unknown_role(role);
    end if;
    perform permissions.remove_policy(policy_id);
    insert into permissions._policies
    select distinct policy_id, effect, a, role, scope_type, scope_id, principal_type, principal_id, resource_types
    from unnest(actions) a;
end
$$;

-- Removes a policy, and tells whether it existed.
create function permissions.remove_policy(policy_id text) returns boolean
language plpgsql
as $$
begin
    perform permissions._lock_graph();
    delete from permissions._policies p where p.id = policy_id;
    return found;
end
$$;

-- Enters a new role in the closure, and permits its permissions on a tenant and all in it by the policy "role:NAME".
create function permissions._define_role(new_role text, permissions text[], inherits text[]) returns void
language plpgsql
as $$
begin
    insert into permissions._role_closure
    select new_role, new_role, 0
    union all
    select c.role, new_role, max(c.depth) + 1
    from permissions._role_closure c
    where c.implied_by = any (inherits)
    group by c.role;

    perform permissions._require_sound_chain('role ' || new_role, 'role ' || c.role, c.depth)
    from permissions._role_closure c
    where c.implied_by = new_role and c.depth > 0;

    if cardinality(permissions) > 0 then
        perform permissions.put_policy('role:' || new_role, 'permit', permissions, new_role, 'tenant');
    end if;
end
$$;
