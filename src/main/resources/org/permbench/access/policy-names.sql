-- The policies of a table that apply to a command, which is given by its letter in pg_policy.
select quote_ident(polname) from pg_catalog.pg_policy
where polrelid = ?::oid and polpermissive and polcmd::text in (?, '*')
order by 1
