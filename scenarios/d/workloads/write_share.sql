-- Shares a document with a user, and rolls back.
\set u random(1, :users)
\set doc random(1, :docs)
begin;
select permissions.fga_write_tuple(
    'user:' || md5('user' || :u)::uuid::text, 'viewer', 'document:' || md5('doc' || :doc)::uuid::text);
rollback;
