-- Shares a document with a user, and rolls back.
\set u random(1, :users)
\set doc random(1, :docs)
begin;
select permissions.cedar_link_template(
    policy_id => 'ws_' || :u || '_' || :doc,
    template_id => 'share_read',
    principal => 'user::"' || md5('user' || :u)::uuid::text || '"',
    resource => 'Document::"' || md5('doc' || :doc)::uuid::text || '"');
rollback;
