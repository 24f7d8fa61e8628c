-- Each table outside the system's schemas and extensions, as JSON. A partition is a part of its parent.
with recursive unwrapped (type, base, modifier, is_array, not_null, domains) as (
  select oid, oid, -1, false, false, array[]::oid[] from pg_type where oid in (select atttypid from pg_attribute)
  union all
  select u.type, case t.typtype when 'd' then t.typbasetype else t.typelem end, greatest(u.modifier, t.typtypmod),
         u.is_array or t.typtype <> 'd', u.not_null or (t.typnotnull and not u.is_array), u.domains || t.oid
  from unwrapped u join pg_type t on t.oid = u.base
  where t.typtype = 'd' or t.typcategory = 'A'
), types as materialized (
  select u.*, t.typname, t.typcategory
  from unwrapped u join pg_type t on t.oid = u.base
  where t.typtype <> 'd' and t.typcategory <> 'A'
), names as not materialized (
  select attrelid, attnum, attname from pg_attribute where attnum > 0 and not attisdropped
)
select json_build_object(
  'name', c.oid::regclass::text, 'schema', s.nspname, 'bareName', c.relname, 'secured', c.relrowsecurity,
  'columns', array(
    select json_build_object(
      'name', a.attname, 'sql', quote_ident(a.attname), 'type', format_type(a.atttypid, a.atttypmod),
      'base', t.typname, 'category', t.typcategory, 'array', t.is_array, 'notNull', a.attnotnull or t.not_null,
      'modifier', greatest(a.atttypmod, t.modifier),
      'labels', array(select enumlabel from pg_enum where enumtypid = t.base order by enumsortorder),
      'domainChecks', array(select pg_get_expr(conbin, 0) from pg_constraint
                            where contypid = any (t.domains) and contype = 'c' order by conname),
      'defaultSql', coalesce(pg_get_expr(d.adbin, d.adrelid), ''),
      'generated', a.attgenerated <> '', 'alwaysIdentity', a.attidentity = 'a',
      'sequence', coalesce(
        pg_get_serial_sequence(c.oid::regclass::text, a.attname),
        (select min(q.oid::regclass::text) from pg_depend join pg_class q on q.oid = refobjid and q.relkind = 'S'
         where classid = 'pg_attrdef'::regclass and objid = d.oid and refclassid = 'pg_class'::regclass),
        ''))
    from pg_attribute a
    join types t on t.type = a.atttypid
    left join pg_attrdef d on d.adrelid = a.attrelid and d.adnum = a.attnum
    where a.attrelid = c.oid and a.attnum > 0 and not a.attisdropped
    order by a.attnum),
  'keys', array(
    select json_build_object(
      'primary', i.indisprimary,
      'plain', i.indisunique and i.indexprs is null and i.indpred is null,
      'deferrable', not i.indimmediate,
      'columns', array(
        select attname from names n
        where attrelid = c.oid
          and (attnum = any (i.indkey[0:i.indnkeyatts - 1])
               or i.indexprs::text ~ (':varattno ' || attnum || ' '))
        order by array_position(i.indkey::int2[], attnum), attnum))
    from pg_index i
    where i.indrelid = c.oid and (i.indisunique or i.indisexclusion)
    order by i.indisprimary desc, i.indexrelid::regclass::text),
  'foreignKeys', array(
    select json_build_object(
      'parent', coalesce(pg_partition_root(k.confrelid), k.confrelid::regclass)::text, 'declared', true,
      'columns', array(select attname from unnest(k.conkey) with ordinality u (attnum, i)
                       join names using (attnum) where attrelid = k.conrelid order by i),
      'parentColumns', array(select attname from unnest(k.confkey) with ordinality u (attnum, i)
                             join names using (attnum) where attrelid = k.confrelid order by i))
    from pg_constraint k
    where k.conrelid = c.oid and k.contype = 'f' and k.conparentid = 0
    order by k.conkey, k.conname),
  'checks', array(
    select pg_get_expr(conbin, conrelid) from pg_constraint where conrelid = c.oid and contype = 'c' order by conname),
  'partitionBounds', array(
    select pg_get_partition_constraintdef(relid) from pg_partition_tree(c.oid)
    where isleaf and pg_get_partition_constraintdef(relid) is not null
    order by relid::text),
  'policies', array(
    select json_build_object(
      'name', polname, 'command', polcmd, 'permissive', polpermissive,
      'roles', array(select rolname from pg_roles where oid = any (polroles) order by 1),
      'using', coalesce(pg_get_expr(polqual, polrelid), ''),
      'check', coalesce(pg_get_expr(polwithcheck, polrelid), ''))
    from pg_policy where polrelid = c.oid order by polname),
  'insertTriggers', array(
    select case when p.prolang in (select oid from pg_language where lanname in ('c', 'internal')) then '' else p.prosrc end
    from pg_trigger g join pg_proc p on p.oid = g.tgfoid
    where g.tgrelid = c.oid and not g.tgisinternal and g.tgenabled in ('O', 'A') and g.tgtype & 4 <> 0
    order by g.tgname))
from pg_class c
join pg_namespace s on s.oid = c.relnamespace
where c.relkind in ('r', 'p') and not c.relispartition and s.nspname !~ '^pg_|^information_schema$'
  and (c.relrowsecurity
       or c.oid in (select confrelid from pg_constraint)
       or not exists (select from pg_depend where classid = 'pg_class'::regclass and objid = c.oid and deptype = 'e'))
order by s.nspname collate "C", c.relname collate "C"
