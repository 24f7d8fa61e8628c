-- Whether some grant satisfies the permission and none vetoes it, for the subject and its groups on the object and its
-- ancestors.
create function permissions.subject_can(
    subject_type text, subject_id text, permission text, object_type text, object_id text
) returns boolean
language plpgsql stable
as $$
#variable_conflict use_variable
declare
    subject uuid := permissions._uuid_or_null(subject_id);
    object uuid := permissions._uuid_or_null(object_id);
begin
    return (
        with principal as materialized (
            select * from permissions._at_or_above('members', subject_type, subject)
        ), holder (type, id, is_ancestor) as materialized (
            select object_type collate "C", object, false
            union all
            select a.type, a.id, true
            from permissions._directly_above('parents', object_type, object) p,
                permissions._at_or_above('parents', p.type, p.id) a
        )
        select coalesce(bool_and(not l.veto), false)
        from permissions._lookups l
        where l.object_type = object_type and l.permission = permission and exists (
            select
            from holder h, principal p, lateral (
                select
                from permissions._grants g
                where g.subject_id = p.id and g.subject_type = p.type
                    and g.object_type = h.type and g.relation = l.relation and g.object_id = h.id
                offset 0
            ) held
            where h.type = l.holder_type and h.is_ancestor = l.on_ancestor and p.type = l.subject_type
            offset 0));
end
$$;
