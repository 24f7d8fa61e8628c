-- The objects of a type that the policies of one effect match, ascending. The policies are first evaluated without a
-- resource, which leaves the scopes that they cover for this subject. A null stands for a policy without a scope.
create function permissions._covered(subject_type text, subject_id text, permission text, object_type text, effect text)
returns text[]
language plpgsql stable
as $$
#variable_conflict use_variable
begin
    return array(
        with principal as materialized (
            select * from permissions._lineage(subject_type, subject_id)
        ), policy as materialized (
            select p.*,
                exists (select from permissions._ancestors a where a.ancestor_type = p.scope_type offset 0) as contains
            from permissions._policies_for(permission, object_type) p
            where p.effect = effect and (p.principal_id is null
                or exists (select from principal i where i.type = p.principal_type and i.id = p.principal_id offset 0))
        ), scope (type, id, contains) as materialized (
            select coalesce(p.scope_type, object_type), p.scope_id, p.contains from policy p where p.roles is null
            union all
            select p.scope_type, held.object_id, p.contains
            from policy p, principal i, lateral (
                select g.object_id, g.role
                from permissions._grants g
                where g.subject_id = i.id and g.subject_type = i.type and g.object_type = p.scope_type
                offset 0
            ) held
            where held.role = any (p.roles) and (p.scope_id is null or held.object_id = p.scope_id)
        ), container as (
            select distinct b.type, b.id from scope s, permissions._inner_below(s.type, s.id) b where s.contains
        )
        select s.id from scope s where s.type = object_type
        union
        select child.id from container c, permissions._children(c.type, c.id, object_type) child
        order by 1);
end
$$;

-- The ids of all objects of the type on which the subject has the permission, ascending.
create function permissions.subject_accessible(subject_type text, subject_id text, permission text, object_type text)
returns text[]
language plpgsql stable
as $$
declare
    permitted text[] collate "C";
    forbidden text[];
begin
    if subject_id is null then
        return '{}';
    end if;
    permitted := permissions._covered(subject_type, subject_id, permission, object_type, 'permit');
    if not exists (select from permissions._policies p where p.action = permission and p.effect = 'forbid') then
        return permitted;
    end if;
    forbidden := permissions._covered(subject_type, subject_id, permission, object_type, 'forbid');
    if array_position(forbidden, null) is not null then
        return '{}';
    end if;
    return array(select unnest(permitted) except select unnest(forbidden) order by 1);
end
$$;

-- subject_accessible for the current subject. Leave plan_time_guard out, as for scopes_with_permission.
create function permissions.accessible(
    permission text,
    object_type text,
    plan_time_guard boolean = permissions._unfolded_null()
) returns text[]
language plpgsql stable security definer
as $$
begin
    return permissions.subject_accessible(
        permissions.current_subject_type(), permissions.current_subject_id(), permission, object_type);
end
$$;
