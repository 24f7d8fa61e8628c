-- A relation's columns, and the current role's privileges on them. The second parameter is the protected table behind
-- it, whose policies count for columns of the same name.
with given as (select ?::oid as relation, ?::oid as base),
usable as (
  select has_schema_privilege(relnamespace, 'usage') as usable from pg_catalog.pg_class, given where oid = relation
),
conditions as (
  select p.polcmd, p.polpermissive, c.relname, pg_get_expr(p.polqual, p.polrelid) as qual,
         pg_get_expr(coalesce(p.polwithcheck, p.polqual), p.polrelid) as new_row_check
  from given
  join pg_catalog.pg_policy p on p.polrelid in (relation, base)
  join pg_catalog.pg_class c on c.oid = p.polrelid
)
select quote_ident(a.attname) as name,
       usable and has_column_privilege(relation, a.attnum, 'select') as readable,
       usable and has_column_privilege(relation, a.attnum, 'update')
         and pg_column_is_updatable(relation, a.attnum, true) as updatable,
       usable and has_column_privilege(relation, a.attnum, 'insert') and a.attgenerated = '' as insertable,
       a.attgenerated <> '' or a.attidentity = 'a' as computed,
       exists (select from pg_catalog.pg_index i
               where i.indrelid = relation and i.indisprimary and a.attnum = any (i.indkey)) as in_key,
       exists (select from pg_catalog.pg_index i
               join pg_catalog.pg_attribute k on k.attrelid = i.indrelid and k.attnum = i.indkey[0]
               where i.indrelid in (relation, base) and i.indisunique and i.indnkeyatts = 1 and i.indpred is null
                 and k.attname = a.attname) as is_unique,
       exists (select from pg_catalog.pg_depend d
               join pg_catalog.pg_attribute k on k.attrelid = d.refobjid and k.attnum = d.refobjsubid
               where d.classid = 'pg_catalog.pg_policy'::regclass and d.refclassid = 'pg_catalog.pg_class'::regclass
                 and d.refobjid in (relation, base) and k.attname = a.attname)
         or exists (select from conditions where strpos(qual, quote_ident(relname) || '.*') > 0) as in_policy,
       exists (select from conditions
               where polcmd in ('w', '*') and polpermissive
                 and replace(new_row_check, quote_ident(relname) || '.', '') ~ ('(?<![\w.''])' || pattern || '(?![\w(])'))
         and not exists (select from conditions
                         where polcmd in ('w', '*') and not polpermissive and new_row_check = 'false') as in_update_check,
       t.typcategory not in ('B', 'D', 'E', 'T') as can_name_someone,
       exists (select from pg_catalog.pg_trigger g
               join pg_catalog.pg_proc f on f.oid = g.tgfoid
               where g.tgrelid in (relation, base) and g.tgtype & 7 = 7 and g.tgenabled <> 'D'
                 and f.prosrc ~* ('(\m(begin|then|else|into)\s+|;\s*)new\."?' || pattern || '"?\s*(:?=|from\M)')) as set_by_trigger
from given
cross join usable
join pg_catalog.pg_attribute a on a.attrelid = relation and a.attnum > 0 and not a.attisdropped
join pg_catalog.pg_type t on t.oid = a.atttypid
cross join lateral regexp_replace(a.attname, '\W', '\\\&', 'g') as pattern
order by a.attnum
