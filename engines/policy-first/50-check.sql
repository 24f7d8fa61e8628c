-- The policies for an action on a type of resource, each with the roles that satisfy it.
create function permissions._policies_for(wanted_action text, wanted_type text)
returns table (effect text, roles text[], scope_type text, scope_id text, principal_type text, principal_id text)
language sql stable
as $$
    select p.effect, (select array_agg(c.implied_by) from permissions._role_closure c where c.role = p.role),
        p.scope_type, p.scope_id, p.principal_type, p.principal_id
    from permissions._policies p
    where p.action = wanted_action and (p.resource_types is null or wanted_type = any (p.resource_types))
    offset 0
$$;

-- Whether some permit and no forbid matches the subject, the permission as the action, and the object.
create function permissions.subject_can(
    subject_type text, subject_id text, permission text, object_type text, object_id text
) returns boolean
language plpgsql stable
as $$
#variable_conflict use_variable
begin
    return subject_id is not null and (
        with principal as materialized (select * from permissions._lineage(subject_type, subject_id)),
        scope as materialized (select * from permissions._lineage(object_type, object_id))
        select coalesce(bool_and(p.effect = 'permit'), false)
        from permissions._policies_for(permission, object_type) p
        where (p.principal_id is null
                or exists (select from principal i where i.type = p.principal_type and i.id = p.principal_id offset 0))
            and (p.scope_type is null or exists (
                select
                from scope s
                where s.type = p.scope_type and s.id = coalesce(p.scope_id, s.id) and (p.roles is null or exists (
                    select
                    from principal i, lateral (
                        select g.role
                        from permissions._grants g
                        where g.subject_id = i.id and g.subject_type = i.type
                            and g.object_type = s.type and g.object_id = s.id
                        offset 0
                    ) held
                    where held.role = any (p.roles))))));
end
$$;
