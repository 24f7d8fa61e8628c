-- Membership and containment are the ordinary relations "member" and "parent".

-- Puts each member into the group at the same position.
create function permissions.add_members(member_type text, member_ids text[], group_type text, group_ids text[])
returns void
language plpgsql
as $$
begin
    perform permissions._require_pairs(member_ids, group_ids);
    perform permissions._write(member_type, member_ids, 'member', group_type, group_ids);
end
$$;

-- Takes a member out of a group, and tells whether it was directly in it.
create function permissions.remove_member(member_type text, member_id text, group_type text, group_id text)
returns boolean
language plpgsql
as $$
begin
    return permissions.remove_grant(member_type, member_id, 'member', group_type, group_id);
end
$$;

-- Puts each child into the parent at the same position.
create function permissions.add_parents(child_type text, child_ids text[], parent_type text, parent_ids text[])
returns void
language plpgsql
as $$
begin
    perform permissions._require_pairs(child_ids, parent_ids);
    perform permissions._write(parent_type, parent_ids, 'parent', child_type, child_ids);
end
$$;

-- Takes a child out of a parent, and tells whether it was directly in it.
create function permissions.remove_parent(child_type text, child_id text, parent_type text, parent_id text)
returns boolean
language plpgsql
as $$
begin
    return permissions.remove_grant(parent_type, parent_id, 'parent', child_type, child_id);
end
$$;
