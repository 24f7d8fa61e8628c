-- Shares a document with a user, and rolls back.
\set u random(1, :users)
\set doc random(1, :docs)
begin;
select permissions.cedar_link_template(
    policy_id => format('ws_%s_%s', :u::bigint, :doc::bigint),
    template_id => 'share_read',
    principal => format('user::"%s"', md5('user' || :u)::uuid),
    resource => format('Document::"%s"', md5('doc' || :doc)::uuid));
rollback;
