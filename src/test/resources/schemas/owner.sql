-- An owner column on Supabase, a trigger that makes each user's profile, and one that reads the caller.
create table profiles (
    id uuid primary key default gen_random_uuid(),
    user_id uuid not null unique references auth.users on delete cascade,
    handle text not null unique check (handle ~ '^[a-z][a-z0-9_]{2,15}$')
);
create function new_profile() returns trigger language plpgsql security definer as $$
begin
    insert into public.profiles (user_id, handle) values (new.id, new.raw_user_meta_data ->> 'username');
    return new;
end $$;
create trigger new_profile after insert on auth.users for each row execute function new_profile();

create table notes (
    id uuid primary key default gen_random_uuid(),
    owner uuid not null references auth.users,
    profile_id uuid not null references profiles,
    body text not null check (length(body) between 20 and 400),
    tags text[] not null,
    words integer generated always as (length(body) / 5) stored,
    created_at timestamptz not null default now()
);
create function stamp_owner() returns trigger language plpgsql as $$
begin
    if auth.uid() is null then raise exception 'sign in first'; end if;
    new.owner := auth.uid();
    return new;
end $$;
create trigger stamp_owner before insert on notes for each row execute function stamp_owner();

alter table profiles enable row level security;
alter table notes enable row level security;
create policy reads on profiles for select using (user_id = auth.uid());
create policy edits on profiles for update using (user_id = auth.uid());
create policy own on notes to authenticated using ((select auth.uid()) = owner);
create policy own_files on storage.objects to authenticated
    using (bucket_id = 'files' and (storage.foldername(name))[1] = auth.uid()::text);
alter table storage.objects enable row level security;
