select exists (select from pg_roles where rolname = 'supabase_auth_admin')
       and exists (select from pg_class where relname = 'users' and relnamespace::regnamespace::text = 'auth')
