-- A nesting takes effect.
\set nest_user 1
\set team 1
\set doc (9973 * :team + 7919) % :docs + 1
begin;
select permissions.fga_write_tuple(
    'team:' || md5('nest-src')::uuid::text || '#member', 'member', 'team:' || md5('team' || :team)::uuid::text);
select set_config('permissions.subject_id', md5('nest-user' || :nest_user)::uuid::text, true);
set local role authenticated;
\set expect true
select permissions.fga_check_current('viewer', 'document:' || md5('doc' || :doc)::uuid::text);
rollback;
