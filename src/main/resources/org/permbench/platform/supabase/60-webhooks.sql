-- Database webhooks. A trigger queues its request with the stand-in for pg_net, which never sends it.
create table supabase_functions.hooks (
    id bigserial primary key,
    hook_table_id integer not null,
    hook_name text not null,
    created_at timestamptz not null default now(),
    request_id bigint
);
create index on supabase_functions.hooks (request_id);
create index on supabase_functions.hooks (hook_table_id, hook_name);

-- The trigger's first argument is the URL.
create function supabase_functions.http_request() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
    insert into supabase_functions.hooks (hook_table_id, hook_name, request_id)
    select tg_relid, tg_name, net.http_post(
        tg_argv[0],
        jsonb_build_object('type', tg_op, 'schema', tg_table_schema, 'table', tg_table_name,
                           'record', new, 'old_record', old));
    return new;
end $$;
