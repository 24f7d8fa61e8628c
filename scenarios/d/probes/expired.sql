-- A new user joins a new team that may view a document. That grants only if neither tuple's condition has expired.
\set n 1
\set doc 1
\set member_until 1999
\set viewer_until 2100
\set granted :member_until > 2000 and :viewer_until > 2000
begin;
select permissions.fga_write(jsonb_agg(jsonb_build_object(
    'user', subject, 'relation', relation, 'object', object,
    'condition', jsonb_build_object('name', 'active', 'context', jsonb_build_object('expires', expires)))))
from (values
    ('user:' || md5('new-user' || :n)::uuid::text, 'member', 'cteam:' || md5('new-team')::uuid::text,
        :member_until || '-01-01T00:00:00Z'),
    ('cteam:' || md5('new-team')::uuid::text || '#member', 'cviewer', 'document:' || md5('doc' || :doc)::uuid::text,
        :viewer_until || '-01-01T00:00:00Z')
) t (subject, relation, object, expires);
select set_config('permissions.subject_id', md5('new-user' || :n)::uuid::text, true);
set local role authenticated;
\set expect :granted
select permissions.fga_check_current('cviewer', 'document:' || md5('doc' || :doc)::uuid::text);
\set expect_rows case when :granted then 1 else 0 end
select permissions.fga_list_object_ids_current('document', 'cviewer');
rollback;
