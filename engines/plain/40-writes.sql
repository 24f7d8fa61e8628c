-- The writes that the benchmark times. Repeating one changes nothing. The owner makes other changes in the tables.

-- Gives a user a role in an org.
create function permissions.add_org_member(member text, org uuid, member_role permissions.org_role) returns void
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
begin
    insert into permissions.org_members values (member, org, member_role) on conflict do nothing;
end
$$;

-- Lets a user view a document.
create function permissions.share_document(viewer text, document uuid) returns void
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
begin
    insert into permissions.user_shares values (viewer, document, false) on conflict do nothing;
end
$$;

-- Makes the members of a team count as members of the parent.
create function permissions.nest_team(team uuid, parent uuid) returns void
language plpgsql security definer set search_path = pg_catalog, pg_temp
as $$
begin
    insert into permissions.team_parents values (team, parent) on conflict do nothing;
end
$$;

-- This engine's part of delete_subject, for a user.
create function permissions._plain_delete_subject(subject_type text, subject_id text) returns bigint
language sql set search_path = pg_catalog, pg_temp
as $$
    with subject as (select subject_id as id where subject_type = 'user'),
        orgs as (delete from permissions.org_members using subject where user_id = id returning 1),
        teams as (delete from permissions.team_members using subject where user_id = id returning 1),
        shares as (delete from permissions.user_shares using subject where user_id = id returning 1),
        folders as (delete from permissions.folder_viewers using subject where user_id = id returning 1)
    select count(*) from (table orgs union all table teams union all table shares union all table folders) removed
$$;

revoke execute on function
    permissions.add_org_member, permissions.share_document, permissions.nest_team, permissions._plain_delete_subject
from public;
