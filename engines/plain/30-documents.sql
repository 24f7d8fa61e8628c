-- What shares and folders grant. Every step should be an index lookup from the step before it. Left to itself, the
-- planner scans or hashes whole tables on each call, which "offset 0" and the settings below prevent.

-- A user's teams and all teams above them. UNION visits a team once, so a cycle ends. The planner inlines it.
create function permissions._teams_of(member text) returns table (team_id uuid)
language sql stable
as $$
    with recursive teams as (
        select team_id from permissions.team_members where user_id = member
        union
        select p.parent_id
        from teams t, lateral (select parent_id from permissions.team_parents where team_id = t.team_id offset 0) p
    )
    select team_id from teams
$$;

-- The documents that the caller may view, each once.
create function permissions.viewable_document_ids() returns setof text
language plpgsql stable
security definer set search_path = pg_catalog, pg_temp
set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off
as $$
declare
    caller constant text := permissions._user_id();
begin
    return query
    select document_id::text
    from (
        select document_id from permissions.user_shares where user_id = caller
        union
        select document_id from permissions.team_shares
        where team_id = any (array(select team_id from permissions._teams_of(caller)))
        union
        select document_id from permissions.folder_documents
        where folder_id = any (array(select folder_id from permissions.folder_viewers where user_id = caller))
    ) viewable;
end
$$;

-- The folders that the caller may view.
create function permissions.viewable_folder_ids() returns setof text
language plpgsql stable
security definer set search_path = pg_catalog, pg_temp
as $$
begin
    return query select folder_id::text from permissions.folder_viewers where user_id = permissions._user_id();
end
$$;

-- Whether the caller may view the document. It stops at the first grant.
create function permissions.may_view(document uuid) returns boolean
language plpgsql stable
security definer set search_path = pg_catalog, pg_temp
set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off
as $$
declare
    caller constant text := permissions._user_id();
begin
    perform from permissions._teams_of(caller) t,
        lateral (select from permissions.team_shares where team_id = t.team_id and document_id = document offset 0) s
    limit 1;
    if found then
        return true;
    end if;
    perform from permissions.user_shares where user_id = caller and document_id = document;
    if found then
        return true;
    end if;
    perform from permissions.folder_viewers v
    join permissions.folder_documents d using (folder_id)
    where v.user_id = caller and d.document_id = document;
    return found;
end
$$;

-- Whether the document is shared with the caller for editing.
create function permissions.may_edit(document uuid) returns boolean
language plpgsql stable
security definer set search_path = pg_catalog, pg_temp
as $$
begin
    perform from permissions.user_shares where user_id = permissions._user_id() and document_id = document and may_edit;
    return found;
end
$$;

revoke execute on function permissions._teams_of from public;
grant execute on function
    permissions.viewable_document_ids, permissions.viewable_folder_ids, permissions.may_view, permissions.may_edit
to public;
