-- Runs as the owner, with the suite's variables as in psql. Your triggers on auth.users fire as on sign-up.
insert into auth.users (id, aud, role, email, raw_app_meta_data, raw_user_meta_data, created_at, updated_at)
select md5('user' || n)::uuid, 'authenticated', 'authenticated', 'user' || n || '@example.com', '{}', '{}', now(), now()
from generate_series(1, :users) n;

insert into public.todos (user_id, task)
select md5('user' || 1 + n % :users)::uuid, 'Task ' || n
from generate_series(1, :todos) n;
