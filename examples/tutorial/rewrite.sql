create function my_projects() returns bigint[]
language sql stable security definer set search_path = public
return array(select project_id from members where user_id = current_user_id());

alter policy members_only on tasks using (project_id = any ((select my_projects())::bigint[]));
