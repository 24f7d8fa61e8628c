-- Puts each child into the parent at the same position.
create function permissions.add_parents(child_type text, child_ids text[], parent_type text, parent_ids text[])
returns void
language plpgsql
as $$
begin
    perform permissions._require_pairs(child_ids, parent_ids);
    insert into permissions._links
    select child_type, pair.child_id, parent_type, pair.parent_id
    from unnest(child_ids, parent_ids) pair (child_id, parent_id)
    on conflict do nothing;
end
$$;

-- Takes a child out of a parent, and tells whether it was directly in it.
create function permissions.remove_parent(child_type text, child_id text, parent_type text, parent_id text)
returns boolean
language plpgsql
as $$
#variable_conflict use_variable
begin
    delete from permissions._links l
    where l.child_id = child_id and l.child_type = child_type
        and l.parent_type = parent_type and l.parent_id = parent_id;
    return found;
end
$$;

-- Puts each member into the group at the same position. A group is its members' parent.
create function permissions.add_members(member_type text, member_ids text[], group_type text, group_ids text[])
returns void
language plpgsql
as $$
begin
    perform permissions.add_parents(member_type, member_ids, group_type, group_ids);
end
$$;

-- Takes a member out of a group, and tells whether it was directly in it.
create function permissions.remove_member(member_type text, member_id text, group_type text, group_id text)
returns boolean
language plpgsql
as $$
begin
    return permissions.remove_parent(member_type, member_id, group_type, group_id);
end
$$;
