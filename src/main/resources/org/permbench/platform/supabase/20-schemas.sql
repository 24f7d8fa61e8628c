create schema auth authorization supabase_admin;
create schema storage authorization supabase_admin;
create schema realtime authorization supabase_admin;
create schema supabase_functions authorization supabase_admin;
create schema extensions;

grant usage on schema public, auth, storage, realtime, supabase_functions, extensions
    to anon, authenticated, service_role;
grant all on schema auth to supabase_auth_admin;
grant all on schema storage to supabase_storage_admin;
grant all on schema realtime to supabase_realtime_admin;

create extension "uuid-ossp" with schema extensions;
create extension pgcrypto with schema extensions;

do $$
begin
    execute format('alter database %I set search_path = "$user", public, extensions', current_database());
end
$$;

-- The API roles may do anything in public, so row level security is all that protects a table there.
alter default privileges in schema public, storage grant all on tables to anon, authenticated, service_role;
alter default privileges in schema public, storage grant all on sequences to anon, authenticated, service_role;
alter default privileges in schema public, storage grant all on functions to anon, authenticated, service_role;
