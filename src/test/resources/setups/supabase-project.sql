-- What migrations and seeds of Supabase projects commonly rely on.
create extension if not exists "uuid-ossp" with schema extensions;
create extension if not exists pgcrypto;

create table public.profiles (
    id uuid primary key references auth.users on delete cascade,
    api_key uuid not null default uuid_generate_v4(),
    created_by uuid default auth.uid(),
    nickname text
);
alter table public.profiles enable row level security;
create policy own on public.profiles to anon, authenticated
    using (auth.role() = 'authenticated' and auth.jwt() ->> 'sub' = id::text);
grant select on public.profiles to supabase_auth_admin;

create function public.handle_new_user() returns trigger
language plpgsql security definer set search_path = ''
as $$
begin
    insert into public.profiles (id, nickname) values (new.id, new.raw_user_meta_data ->> 'nickname');
    return new;
end
$$;
create trigger on_auth_user_created after insert on auth.users
    for each row execute function public.handle_new_user();

insert into auth.users (
    id, instance_id, aud, role, email, encrypted_password, email_confirmed_at, confirmation_token, recovery_token,
    email_change_token_new, email_change, last_sign_in_at, raw_app_meta_data, raw_user_meta_data, is_super_admin,
    created_at, updated_at)
values (
    extensions.uuid_generate_v4(), '00000000-0000-0000-0000-000000000000', 'authenticated', 'authenticated',
    'first@example.com', crypt('not a secret', gen_salt('bf')), now(), '', '', '', '', now(), '{}', '{}', false,
    now(), now());

do $$
begin
    assert (select rolbypassrls from pg_roles where rolname = 'service_role');
    assert (select rolcanlogin and not rolinherit from pg_roles where rolname = 'authenticator');
    assert (
        select bool_and(
            pg_has_role('authenticator', api, 'member')
            and has_schema_privilege(api, 'auth', 'usage')
            and has_schema_privilege(api, 'extensions', 'usage')
            and has_table_privilege(api, 'public.profiles', 'insert')
            and not has_table_privilege(api, 'auth.users', 'select'))
        from unnest('{anon,authenticated,service_role}'::name[]) api);
end
$$;
