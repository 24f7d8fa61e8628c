-- May a user edit in the home org?
\set u random(1, :users)
\set org :u % :orgs
begin;
select set_config('permissions.subject_id', md5('user' || :u)::uuid::text, true);
set local role authenticated;
select permissions.cedar_is_authorized_current('Action::"edit"', format('Org::"%s"', md5('org' || :org)::uuid));
commit;
