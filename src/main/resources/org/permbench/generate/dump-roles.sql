-- The statements for the roles that this database's objects name, and for their memberships in each other.
-- No password is read. The first parameter is a pattern for the roles that are there already.
with recursive used (oid) as (
  select refobjid from pg_shdepend
  where refclassid = 'pg_authid'::regclass and dbid = (select oid from pg_database where datname = current_database())
  union
  select roleid from pg_auth_members join used on member = used.oid
), own as (
  select * from pg_roles where oid in (table used) and rolname !~ ?
)
select sql
from (select 1, concat_ws(' ', 'create role', quote_ident(rolname), case when rolsuper or rolbypassrls then 'bypassrls' end,
                          case when not rolinherit then 'noinherit' end)
      from own
      union
      select 2, format('grant %s to %s', roleid::regrole, member::regrole)
      from pg_auth_members
      where member in (select oid from own) and roleid in (table used) and roleid::regrole::text <> 'postgres') as statements (stage, sql)
order by stage, sql
