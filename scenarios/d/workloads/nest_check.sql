-- May a nest user view a document of the last team, through teams?
\set nest_user random(1, 1000)
\set j random(1, 5)
\set doc (9973 * :all_teams + 7919 * :j) % :docs + 1
begin;
select set_config('permissions.subject_id', md5('nest-user' || :nest_user)::uuid::text, true);
set local role authenticated;
select permissions.fga_check_current('viewer', 'document:' || md5('doc' || :doc)::uuid::text);
commit;
