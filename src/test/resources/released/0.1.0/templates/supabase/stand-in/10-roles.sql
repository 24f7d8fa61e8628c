-- Supabase's roles. The API logs in as authenticator, which has no rights until it switches to the token's role.
create role anon nologin noinherit;
create role authenticated nologin noinherit;
create role service_role nologin noinherit bypassrls;
create role supabase_auth_admin nologin noinherit;
create role authenticator login noinherit in role anon, authenticated, service_role;
