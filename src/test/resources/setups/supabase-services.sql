-- Uses each part of the platform and each extension's stand-in, and echoes what it finds.
create extension pg_net with schema extensions;
create extension if not exists "pg_graphql" with schema "graphql";
create extension if not exists pgsodium;
create extension pgjwt with schema extensions;
comment on extension pgjwt is 'Tokens';
do $$ begin create extension http with schema extensions; end $$;
create extension pgmq;
drop extension pgmq cascade;
create extension pgmq;
create extension hypopg;
grant all on function extensions.not_in_the_stand_in() to anon;
alter database postgres set app.region = 'north';

select string_agg(rolname || ' ' || rolinherit || ' ' || rolbypassrls, ', ' order by rolname) as found
from pg_roles where rolname in ('anon', 'authenticated', 'authenticator', 'service_role') \gset
\echo roles: :found

select set_config('request.jwt.claims', permbench.claims('00000000-0000-0000-0000-000000000001', 'a@b.c'), true);
select concat_ws(' ', (select count(*) from jsonb_object_keys(auth.jwt())), auth.uid(), auth.role(), auth.email()) as found \gset
\echo token: :found
set local request.jwt.claim.sub = '00000000-0000-0000-0000-000000000002';
select auth.uid() as found \gset
\echo single claim: :found

insert into storage.buckets (id, name, public, file_size_limit) values ('files', 'files', false, 1000);
insert into storage.objects (bucket_id, name) values ('files', auth.uid() || '/a/b.tar.gz'), ('files', 'other/c.png');
create policy own on storage.objects to authenticated using ((storage.foldername(name))[1] = auth.uid()::text);
set role authenticated;
select string_agg(storage.filename(name) || ' ' || storage.extension(name), ', ') as found from storage.objects \gset
reset role;
\echo storage: :found

create table public.orders (id integer primary key);
alter publication supabase_realtime add table public.orders;
create trigger hook after insert on public.orders
    for each row execute function supabase_functions.http_request('http://127.0.0.1:9/hook', 'POST', '{}', '{}', '1000');
create function public.announce() returns trigger language plpgsql as $$
begin
    perform realtime.broadcast_changes('orders', tg_op, tg_op, tg_table_name, tg_table_schema, new, old);
    return null;
end $$;
create trigger announce after insert on public.orders for each row execute function public.announce();
insert into public.orders values (7);
select url || ' ' || (convert_from(body, 'UTF8')::jsonb -> 'record') || ' ' || (payload -> 'record') as found
from net.http_request_queue, realtime.messages \gset
\echo webhook and broadcast: :found

select vault.update_secret(vault.create_secret('old', 'key'), 'new');
select decrypted_secret as found from vault.decrypted_secrets where name = 'key' \gset
\echo vault: :found
create function public.secret() returns text language sql as 'select min(decrypted_secret) from vault.decrypted_secrets';
create function public.knows_secret() returns boolean language sql as 'select public.secret() = current_user';
create policy by_secret on public.orders using (public.knows_secret());

-- Never created here, as if it had been switched on in the dashboard.
select cron.schedule('nightly', '0 3 * * *', 'select 1'), cron.schedule('nightly', '0 4 * * *', 'select 2');
select string_agg(schedule, ', ') as found from cron.job \gset
\echo cron: :found

select pgmq.create('Mail');
select pgmq.send_batch('Mail', array['{"n": 1}', '{"n": 2}', '{"n": 3}']::jsonb[]);
select pgmq.archive('Mail', msg_id) from pgmq.read('Mail', 30, 1);
select message as popped from pgmq.pop('Mail') \gset
select (select message from pgmq.a_mail) as archived, (select message from pgmq.q_mail) as waiting \gset
\echo queue: :archived :popped :waiting

select payload || ' ' || valid || ' ' || (select valid from verify(token, 'other')) as found
from sign('{"a":1}', 'secret') token, verify(token, 'secret') \gset
\echo jwt: :found

select status as found from http_post('http://127.0.0.1:9/', '{}', 'application/json') \gset
\echo http: :found

select convert_from(pgsodium.crypto_aead_det_decrypt(pgsodium.crypto_aead_det_encrypt('text', '', id), '', id), 'UTF8') as found
from pgsodium.create_key(name => 'k') \gset
\echo sodium: :found
