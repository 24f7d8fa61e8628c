-- Counts the users who reach a team's first document, through conditioned teams or otherwise.
\set team random(1, :all_teams)
\set doc (9973 * :team + 7919) % :docs + 1
select count(*) from permissions.fga_list_users('document:' || md5('doc' || :doc)::uuid::text, 'cviewer', '{user}');
