-- What policies call, beside the engine's own accessible. Without a current subject they allow nothing.

-- Whether the current subject has the permission on the object.
create function permissions.can(permission text, object_type text, object_id text) returns boolean
language plpgsql stable security definer
as $$
begin
    return permissions.subject_can(
        permissions.current_subject_type(), permissions.current_subject_id(), permission, object_type, object_id);
end
$$;

-- Whether the current subject has the permission in the scope.
create function permissions.has_permission(permission text, scope text) returns boolean
language plpgsql stable security definer
as $$
begin
    return permissions.subject_can(
        permissions.current_subject_type(), permissions.current_subject_id(), permission, 'tenant', scope);
end
$$;

-- The scopes in which the current subject has the permission, ascending. Leave plan_time_guard out: its default keeps
-- the planner from running this function for an estimate.
create function permissions.scopes_with_permission(
    permission text,
    plan_time_guard boolean = permissions._unfolded_null()
) returns text[]
language plpgsql stable security definer
as $$
begin
    return permissions.subject_accessible(
        permissions.current_subject_type(), permissions.current_subject_id(), permission, 'tenant');
end
$$;
