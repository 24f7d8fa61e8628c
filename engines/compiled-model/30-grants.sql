-- Gives a subject a relation on an object. It is one row, takes no lock, and changes nothing the second time.
create function permissions.add_grant(
    subject_type text, subject_id text, relation text, object_type text, object_id text
) returns void
language plpgsql
as $$
#variable_conflict use_variable
begin
    perform
    from permissions._relations r
    where r.object_type = object_type and r.relation = relation and r.subject_type = subject_type;
    if not found then
        perform permissions._refuse('invalid_parameter_value',
            format('%s#%s takes no subject of type "%s"', object_type, relation, subject_type),
            'Check the names, or allow it with apply_model or create_role.');
    end if;
    insert into permissions._grants
    values (subject_id::uuid, object_id::uuid, subject_type, object_type, relation)
    on conflict do nothing;
end
$$;

-- Removes a grant, and tells whether it existed.
create function permissions.remove_grant(
    subject_type text, subject_id text, relation text, object_type text, object_id text
) returns boolean
language plpgsql
as $$
#variable_conflict use_variable
begin
    delete from permissions._grants g
    where g.subject_id = subject_id::uuid and g.subject_type = subject_type
        and g.object_type = object_type and g.relation = relation and g.object_id = object_id::uuid;
    return found;
end
$$;

-- This engine's part of delete_subject: the subject's grants and its direct memberships.
create function permissions._compiled_model_delete_subject(subject_type text, subject_id text) returns bigint
language plpgsql
as $$
#variable_conflict use_variable
declare
    subject uuid := permissions._uuid_or_null(subject_id);
    grants bigint;
begin
    perform permissions._lock_graph();
    delete from permissions._grants g where g.subject_id = subject and g.subject_type = subject_type;
    get diagnostics grants = row_count;
    return grants + (
        select count(*) filter (where permissions.remove_member(subject_type, subject_id, g.type, g.id::text))
        from permissions._directly_above('members', subject_type, subject) g);
end
$$;
