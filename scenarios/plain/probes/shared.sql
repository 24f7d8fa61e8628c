-- A share takes effect, and grants no more than it says.
\set n 1
\set doc 1
begin;
select permissions.share_document(md5('new-user' || :n)::uuid::text, md5('doc' || :doc)::uuid);
select set_config('permissions.subject_id', md5('new-user' || :n)::uuid::text, true);
set local role authenticated;
\set expect true
select permissions.may_view(md5('doc' || :doc)::uuid);
\set expect false
select permissions.may_edit(md5('doc' || :doc)::uuid);
rollback;
