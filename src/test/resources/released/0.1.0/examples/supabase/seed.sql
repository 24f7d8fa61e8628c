insert into auth.users (id, aud, role, email)
select md5('user' || n)::uuid, 'authenticated', 'authenticated', 'user' || n || '@example.com'
from generate_series(1, :users) n;

insert into public.messages (sender, recipients, body)
select
    md5('user' || 1 + n % :users)::uuid,
    array[md5('user' || 1 + n / 3 % :users)::uuid, md5('user' || 1 + n / 7 % :users)::uuid],
    'Message ' || n
from generate_series(1, :messages) n;
