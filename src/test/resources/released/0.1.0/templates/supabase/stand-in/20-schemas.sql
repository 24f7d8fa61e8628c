-- The schemas, extensions and default privileges of a new Supabase project.
create schema auth authorization supabase_auth_admin;
create schema extensions;
grant usage on schema public, auth, extensions to anon, authenticated, service_role;

create extension "uuid-ossp" with schema extensions;
create extension pgcrypto with schema extensions;

do $$
begin
    execute format('alter database %I set search_path = "$user", public, extensions', current_database());
end
$$;

-- The API roles may do anything in public, so row level security is all that protects a table there.
alter default privileges in schema public grant all on tables to anon, authenticated, service_role;
alter default privileges in schema public grant all on sequences to anon, authenticated, service_role;
alter default privileges in schema public grant all on functions to anon, authenticated, service_role;
