-- A nesting takes effect, and so does the un-nesting.
\set nest_user 1
\set team 1
\set doc (9973 * :team + 7919) % :docs + 1
begin;
select set_config('permissions.subject_id', md5('nest-user' || :nest_user)::uuid::text, true);
select permissions.add_member('team', md5('nest-src')::uuid::text, 'team', md5('team' || :team)::uuid::text);
\set expect true
select permissions.can('documents.read', 'document', md5('doc' || :doc)::uuid::text);
select permissions.remove_member('team', md5('nest-src')::uuid::text, 'team', md5('team' || :team)::uuid::text);
set local role authenticated;
\set expect false
select permissions.can('documents.read', 'document', md5('doc' || :doc)::uuid::text);
rollback;
