-- Gives a subject a role on an object. It is one row, takes no lock, and changes nothing the second time.
create function permissions.add_grant(
    subject_type text, subject_id text, relation text, object_type text, object_id text
) returns void
language plpgsql
as $$
begin
    insert into permissions._grants
    select subject_type, subject_id, r.name, object_type, object_id from permissions._roles r where r.name = relation
    on conflict do nothing;
    if not found then
        perform permissions._refuse_unknown_role(relation)
        where not exists (select from permissions._roles r where r.name = relation);
    end if;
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
    where g.subject_id = subject_id and g.subject_type = subject_type
        and g.object_type = object_type and g.object_id = object_id and g.role = relation;
    return found;
end
$$;

-- This engine's part of delete_subject: the subject's grants, and its links to what it is in. Policies stay.
create function permissions._policy_first_delete_subject(subject_type text, subject_id text) returns bigint
language sql
as $$
    with grants as (
        delete from permissions._grants g where g.subject_id = $2 and g.subject_type = $1 returning 1
    ), links as (
        delete from permissions._links l where l.child_id = $2 and l.child_type = $1 returning 1
    )
    select (select count(*) from grants) + (select count(*) from links)
$$;
