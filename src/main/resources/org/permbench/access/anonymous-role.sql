-- One row if the role exists: whether this login may switch to it. Before version 16, every member may.
select pg_has_role(session_user, oid,
                   case when current_setting('server_version_num')::int >= 160000 then 'SET' else 'MEMBER' end)
from pg_catalog.pg_roles
where rolname = ?
