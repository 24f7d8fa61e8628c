-- Storage's records of buckets and files, and the functions that policies on them call.
create type storage.buckettype as enum ('STANDARD', 'ANALYTICS', 'VECTOR');

create table storage.buckets (
    id text primary key,
    name text not null,
    owner uuid,
    created_at timestamptz default now(),
    updated_at timestamptz default now(),
    public boolean default false,
    avif_autodetection boolean default false,
    file_size_limit bigint,
    allowed_mime_types text[],
    owner_id text,
    type storage.buckettype not null default 'STANDARD'
);
create unique index bname on storage.buckets (name);

create table storage.objects (
    id uuid primary key default gen_random_uuid(),
    bucket_id text constraint "objects_bucketId_fkey" references storage.buckets,
    name text,
    owner uuid,
    created_at timestamptz default now(),
    updated_at timestamptz default now(),
    last_accessed_at timestamptz default now(),
    metadata jsonb,
    path_tokens text[] generated always as (string_to_array(name, '/')) stored,
    version text,
    owner_id text,
    user_metadata jsonb
);
create unique index bucketid_objname on storage.objects (bucket_id, name);
create index name_prefix_search on storage.objects (name text_pattern_ops);

create table storage.s3_multipart_uploads (
    id text primary key,
    in_progress_size bigint not null default 0,
    upload_signature text not null,
    bucket_id text not null references storage.buckets,
    key text not null,
    version text not null,
    owner_id text,
    created_at timestamptz not null default now(),
    user_metadata jsonb
);

create table storage.s3_multipart_uploads_parts (
    id uuid primary key default gen_random_uuid(),
    upload_id text not null references storage.s3_multipart_uploads on delete cascade,
    size bigint not null default 0,
    part_number integer not null,
    bucket_id text not null references storage.buckets,
    key text not null,
    etag text not null,
    owner_id text,
    version text not null,
    created_at timestamptz not null default now()
);

do $$
declare
    name text;
begin
    for name in select tablename from pg_tables where schemaname = 'storage' loop
        execute format('alter table storage.%I enable row level security, owner to supabase_storage_admin', name);
    end loop;
end
$$;

-- The next three are PL/pgSQL, as on the platform, so a policy pays for a call on each row.
-- 'a/b/c.png' gives {a,b}.
create function storage.foldername(name text) returns text[]
language plpgsql immutable as $$
declare
    path text[] := string_to_array(name, '/');
begin
    return path[:cardinality(path) - 1];
end $$;

-- 'a/b/c.png' gives c.png.
create function storage.filename(name text) returns text
language plpgsql as $$
begin
    return split_part(name, '/', -1);
end $$;

-- 'a/b/c.tar.gz' gives gz.
create function storage.extension(name text) returns text
language plpgsql immutable as $$
begin
    return split_part(split_part(name, '/', -1), '.', -1);
end $$;

create function storage.get_size_by_bucket() returns table (size bigint, bucket_id text)
language sql stable
as $$ select sum((o.metadata ->> 'size')::bigint)::bigint, o.bucket_id from storage.objects o group by o.bucket_id $$;

-- What the Storage API is doing, such as storage.object.list.
create function storage.operation() returns text
language plpgsql stable as $$
begin
    return current_setting('storage.operation', true);
end $$;

-- Whether that is this operation. The prefix "storage." is optional.
create function storage.allow_only_operation(expected_operation text) returns boolean
language sql stable as $$
    select coalesce(
        regexp_replace(storage.operation(), '^storage\.', '')
            = nullif(regexp_replace(expected_operation, '^storage\.', ''), ''),
        false)
$$;

create function storage.allow_any_operation(expected_operations text[]) returns boolean
language sql stable
as $$ select exists (select from unnest(expected_operations) one where storage.allow_only_operation(one)) $$;
