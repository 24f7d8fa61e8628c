create function my_projects() returns bigint[]
language sql stable security definer set search_path = public
return array(
    select m.project_id from members m join users u on u.id = m.user_id
    where u.id = current_user_id() and not u.disabled);

alter policy members_only on tasks using (project_id = any ((select my_projects())::bigint[]));
