-- Rewrites a document of the user's home org. A viewer changes no row, and document 0 does not exist.
\set u random(1, :users)
\set doc :u % :orgs + :orgs * random(0, :docs / :orgs - 1)
begin;
select set_config('permissions.subject_id', md5('user' || :u)::uuid::text, true);
set local role authenticated;
\set expect_rows case when :u % 3 = 0 or :doc = 0 then 0 else 1 end
update documents set title = title where id = md5('doc' || :doc)::uuid;
commit;
