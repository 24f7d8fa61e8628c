create role app_user;
grant select on projects to app_user;
grant select, insert, update, delete on tasks to app_user;

-- The application sets app.user_id at the start of each transaction.
create function current_user_id() returns bigint
language sql stable
return nullif(current_setting('app.user_id', true), '')::bigint;

create function is_member(project bigint) returns boolean
language sql stable security definer set search_path = public
return exists (
    select from members m join users u on u.id = m.user_id
    where m.project_id = project and u.id = current_user_id() and not u.disabled);

alter table projects enable row level security;
create policy members_only on projects to app_user using (is_member(id));

alter table tasks enable row level security;
create policy members_only on tasks to app_user using (is_member(project_id));
