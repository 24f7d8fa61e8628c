-- Shares a document with a user, and rolls back.
\set u random(1, :users)
\set doc random(1, :docs)
begin;
select permissions.share_document(md5('user' || :u)::uuid::text, md5('doc' || :doc)::uuid);
rollback;
