-- The API logs in as authenticator, which has no rights until it switches to the token's role.
create role anon inherit;
create role authenticated inherit;
create role service_role inherit bypassrls;
create role authenticator login noinherit in role anon, authenticated, service_role;

-- The platform's services and tools. None has a password, so none can log in here unless a suite names it.
create role supabase_admin login superuser createdb createrole replication bypassrls;
create role supabase_auth_admin login noinherit createrole;
create role supabase_storage_admin login noinherit createrole in role authenticator;
create role supabase_functions_admin login noinherit createrole;
create role supabase_realtime_admin noinherit;
create role supabase_replication_admin login replication;
create role supabase_read_only_user login bypassrls in role pg_read_all_data;
create role dashboard_user createdb createrole replication;
create role pgbouncer login;

grant anon, authenticated, service_role, supabase_auth_admin, supabase_storage_admin to current_user;

-- PostgREST reads these and sets them for each request.
alter role anon set statement_timeout = '3s';
alter role authenticated set statement_timeout = '8s';
