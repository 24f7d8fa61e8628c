-- A write is one row, and takes no lock. Cycles are allowed at any depth: no search visits a node twice.

-- The subject type as the relation stores it, or null if it takes no such subject. A group stands for its members.
create function permissions._stored_type(subject_type text, relation text, object_type text) returns text
language plpgsql stable
as $$
#variable_conflict use_variable
begin
    return (
        select r.source
        from permissions._rules r
        where r.object_type = object_type and r.relation = relation and r.kind = 'subjects'
            and r.source in (subject_type, subject_type || '#member')
        order by r.source
        limit 1);
end
$$;

-- Stores one tuple for each pair of ids, unless it exists.
create function permissions._write(
    subject_type text, subject_ids text[], relation text, object_type text, object_ids text[]
) returns void
language plpgsql
as $$
declare
    stored_type text := permissions._stored_type(subject_type, relation, object_type);
begin
    if stored_type is null then
        perform permissions._refuse('invalid_parameter_value',
            format('%s#%s takes no subject of type "%s"', object_type, relation, subject_type),
            'Check the names, or allow it with define_relation or create_role.');
    end if;
    insert into permissions._tuples
    select object_type, pair.object_id, relation, stored_type, pair.subject_id
    from unnest(subject_ids, object_ids) pair (subject_id, object_id)
    on conflict do nothing;
end
$$;

-- Gives a subject a relation on an object. Doing so twice changes nothing.
create function permissions.add_grant(
    subject_type text, subject_id text, relation text, object_type text, object_id text
) returns void
language plpgsql
as $$
begin
    perform permissions._write(subject_type, array[subject_id], relation, object_type, array[object_id]);
end
$$;

-- Removes a grant, and tells whether it existed.
create function permissions.remove_grant(
    subject_type text, subject_id text, relation text, object_type text, object_id text
) returns boolean
language plpgsql
as $$
#variable_conflict use_variable
declare
    stored_type text := permissions._stored_type(subject_type, relation, object_type);
begin
    -- A tuple that the model no longer allows counts for nothing, but can still be removed.
    delete from permissions._tuples t
    where t.object_id = object_id and t.object_type = object_type and t.relation = relation
        and t.subject_id = subject_id
        and t.subject_type in (coalesce(stored_type, subject_type), coalesce(stored_type, subject_type || '#member'));
    return found;
end
$$;

-- This engine's part of delete_subject: the tuples that name the subject, or a set of its holders, as their subject.
create function permissions._tuple_core_delete_subject(subject_type text, subject_id text) returns bigint
language sql
as $$
    with removed as (
        delete from permissions._tuples t
        where t.subject_id = $2 and split_part(t.subject_type, '#', 1) = $1
        returning 1
    )
    select count(*) from removed
$$;
