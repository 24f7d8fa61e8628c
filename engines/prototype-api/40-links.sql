-- Puts one subject, which may be a group, into a group.
create function permissions.add_member(member_type text, member_id text, group_type text, group_id text) returns void
language plpgsql
as $$
begin
    perform permissions.add_members(member_type, array[member_id], group_type, array[group_id]);
end
$$;

-- Puts one object into a container, beside any that it is in already.
create function permissions.add_parent(child_type text, child_id text, parent_type text, parent_id text) returns void
language plpgsql
as $$
begin
    perform permissions.add_parents(child_type, array[child_id], parent_type, array[parent_id]);
end
$$;
