-- The objects of a type on which the subject's grants satisfy, or else veto, the permission, ascending.
create function permissions._matched(subject_type text, subject uuid, permission text, object_type text, veto boolean)
returns uuid[]
language plpgsql stable
as $$
#variable_conflict use_variable
begin
    return array(
        with principal as materialized (
            select * from permissions._at_or_above('members', subject_type, subject)
        ), holder (type, id, is_ancestor) as materialized (
            select l.holder_type, held.object_id, l.on_ancestor
            from permissions._lookups l, lateral (select * from principal p where p.type = l.subject_type offset 0) p,
                lateral (
                    select g.object_id
                    from permissions._grants g
                    where g.subject_id = p.id and g.subject_type = p.type
                        and g.object_type = l.holder_type and g.relation = l.relation
                    offset 0
                ) held
            where l.object_type = object_type and l.permission = permission and l.veto = veto
        ), container as (
            select distinct b.type, b.id
            from holder h, permissions._at_or_below('parents', h.type, h.id) b
            where h.is_ancestor
        )
        select h.id from holder h where not h.is_ancestor
        union
        select child.lower_id
        from container c, lateral (
            select k.lower_id
            from permissions._links k
            where k.upper_id = c.id and k.hierarchy = 'parents' and k.upper_type = c.type and k.lower_type = object_type
            offset 0
        ) child
        order by 1);
end
$$;

-- The ids of all objects of the type on which the subject has the permission, ascending.
create function permissions.subject_accessible(subject_type text, subject_id text, permission text, object_type text)
returns uuid[]
language plpgsql stable
as $$
#variable_conflict use_variable
declare
    subject uuid := permissions._uuid_or_null(subject_id);
    satisfied uuid[] := permissions._matched(subject_type, subject, permission, object_type, false);
begin
    perform from permissions._lookups l where l.object_type = object_type and l.permission = permission and l.veto;
    if not found then
        return satisfied;
    end if;
    return array(
        select unnest(satisfied)
        except
        select unnest(permissions._matched(subject_type, subject, permission, object_type, true))
        order by 1);
end
$$;

-- subject_accessible for the current subject. Leave plan_time_guard out, as for scopes_with_permission.
create function permissions.accessible(
    permission text,
    object_type text,
    plan_time_guard boolean = permissions._unfolded_null()
) returns uuid[]
language plpgsql stable security definer
as $$
begin
    return permissions.subject_accessible(
        permissions.current_subject_type(), permissions.current_subject_id(), permission, object_type);
end
$$;
