-- A share takes effect, and grants no more than it says.
\set n 1
\set doc 1
begin;
select permissions.cedar_link_template(
    policy_id => format('ws_%s_%s', :n::bigint, :doc::bigint),
    template_id => 'share_read',
    principal => format('user::"%s"', md5('new-user' || :n)::uuid),
    resource => format('Document::"%s"', md5('doc' || :doc)::uuid));
select set_config('permissions.subject_id', md5('new-user' || :n)::uuid::text, true);
set local role authenticated;
\set expect true
select permissions.cedar_is_authorized_current('Action::"read"', format('Document::"%s"', md5('doc' || :doc)::uuid));
\set expect false
select permissions.cedar_is_authorized_current('Action::"edit"', format('Document::"%s"', md5('doc' || :doc)::uuid));
rollback;
