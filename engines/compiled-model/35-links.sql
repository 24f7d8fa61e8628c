-- Stores one link for each pair of ids, unless it exists, and extends the closure where it covers such links.
create function permissions._link(
    within permissions._hierarchy, from_type text, from_ids text[], to_type text, to_ids text[]
) returns void
language plpgsql
as $$
declare
    is_closed boolean;
    may_chain boolean;
    batch record;
begin
    perform permissions._require_pairs(from_ids, to_ids);
    perform permissions._lock_graph();
    select t.closed into is_closed
    from permissions._link_types t
    where t.hierarchy = within and t.lower_type = from_type and t.upper_type = to_type;
    if not found then
        perform permissions._refuse('invalid_parameter_value',
            format('the model does not let "%s" be in "%s"', from_type, to_type),
            format('Check the names, or list it under "%s" with apply_model.', within));
    end if;

    -- Links from a type that can hold nothing, such as users, are closed together, and others one at a time.
    may_chain := exists (select from permissions._link_types t where t.hierarchy = within and t.upper_type = from_type);
    for batch in
        with written as (
            insert into permissions._links
            select pair.from_id, pair.to_id, within, from_type, to_type
            from unnest(from_ids::uuid[], to_ids::uuid[]) pair (from_id, to_id)
            on conflict do nothing
            returning lower_id, upper_id
        )
        select array_agg(w.lower_id) as lower_ids, array_agg(w.upper_id) as upper_ids
        from written w
        where is_closed
        group by case when may_chain then (w.lower_id, w.upper_id)::text end
    loop
        perform permissions._close_over(within, from_type, batch.lower_ids, to_type, batch.upper_ids);
    end loop;
end
$$;

-- Removes a link and all that followed from it, and tells whether it existed.
create function permissions._unlink(
    within permissions._hierarchy, from_type text, from_id uuid, to_type text, to_id uuid
) returns boolean
language plpgsql
as $$
begin
    perform permissions._lock_graph();
    delete from permissions._links l
    where l.lower_id = from_id and l.upper_id = to_id and l.hierarchy = within
        and l.lower_type = from_type and l.upper_type = to_type;
    if not found then
        return false;
    end if;
    perform permissions._reclose_below(within, from_type, from_id)
    from permissions._link_types t
    where t.hierarchy = within and t.lower_type = from_type and t.upper_type = to_type and t.closed;
    return true;
end
$$;

-- Puts each member into the group at the same position.
create function permissions.add_members(member_type text, member_ids text[], group_type text, group_ids text[])
returns void
language sql
return permissions._link('members', member_type, member_ids, group_type, group_ids);

-- Takes a member out of a group, and tells whether it was directly in it.
create function permissions.remove_member(member_type text, member_id text, group_type text, group_id text)
returns boolean
language sql
return permissions._unlink('members', member_type, member_id::uuid, group_type, group_id::uuid);

-- Puts each child into the parent at the same position.
create function permissions.add_parents(child_type text, child_ids text[], parent_type text, parent_ids text[])
returns void
language sql
return permissions._link('parents', child_type, child_ids, parent_type, parent_ids);

-- Takes a child out of a parent, and tells whether it was directly in it.
create function permissions.remove_parent(child_type text, child_id text, parent_type text, parent_id text)
returns boolean
language sql
return permissions._unlink('parents', child_type, child_id::uuid, parent_type, parent_id::uuid);
