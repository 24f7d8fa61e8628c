-- The caller's id, or null if the caller is not a user. The planner inlines it.
create function permissions._user_id() returns text
language sql stable
return case when permissions.current_subject_type() = 'user' then permissions.current_subject_id() end;

-- Whether the caller has this role in the org, or a higher one.
create function permissions.has_org_role(org uuid, at_least permissions.org_role) returns boolean
language plpgsql stable
security definer set search_path = pg_catalog, pg_temp
as $$
begin
    perform from permissions.org_members where user_id = permissions._user_id() and org_id = org and role >= at_least;
    return found;
end
$$;

-- The orgs whose documents the caller may read. An org comes once for each role held in it.
create function permissions.readable_org_ids() returns setof text
language plpgsql stable
security definer set search_path = pg_catalog, pg_temp
as $$
begin
    return query select org_id::text from permissions.org_members where user_id = permissions._user_id();
end
$$;

revoke execute on function permissions._user_id from public;
grant execute on function permissions.has_org_role, permissions.readable_org_ids to public;
