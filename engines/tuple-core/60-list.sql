-- The objects on which tuples lead from the subject to the goal, ascending. The last hop stays outside the recursion,
-- so the objects that it finds, by far the most, are not searched from.
create function permissions._reached(subject_type text, subject_id text, goal text) returns text[]
language plpgsql stable
as $$
begin
    return array(
        with recursive walk (kind, id) as (
            select subject_type collate "C", subject_id collate "C"
            union
            select n.kind, n.id from walk w, permissions._step_out(goal, w.kind, w.id, true) n
        )
        select distinct n.id from walk w, permissions._step_out(goal, w.kind, w.id, false) n order by 1);
end
$$;

-- The ids of all objects of the type on which the subject has the permission, ascending.
create function permissions.subject_accessible(subject_type text, subject_id text, permission text, object_type text)
returns text[]
language plpgsql stable
as $$
declare
    ids text[] collate "C" := permissions._reached(subject_type, subject_id, object_type || '#' || permission);
    excluded text[] := array(
        select unnest(permissions._reached(subject_type, subject_id, e.goal))
        from permissions._exclusions(object_type, permission) e);
begin
    if cardinality(excluded) = 0 then
        return ids;
    end if;
    return array(select unnest(ids) except select unnest(excluded) order by 1);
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
