-- The relations one step from a given one: its children, the views over it, and the tables that it is a child of.
with given (oid) as (select ?::oid),
next (oid, parent) as (
  select inhrelid, false from pg_catalog.pg_inherits, given where inhparent = given.oid
  union
  select inhparent, true from pg_catalog.pg_inherits, given where inhrelid = given.oid
  union
  select r.ev_class, false
  from given
  join pg_catalog.pg_depend d on d.refclassid = 'pg_catalog.pg_class'::regclass and d.refobjid = given.oid
  join pg_catalog.pg_rewrite r on d.classid = 'pg_catalog.pg_rewrite'::regclass and r.oid = d.objid
  where r.rulename = '_RETURN' and r.ev_class <> given.oid
)
select c.oid, format('%I.%I', n.nspname, c.relname) as name,
       case when parent then 'PARENT_TABLE' when c.relkind = 'v' then 'VIEW' when c.relkind = 'm' then 'MATERIALIZED_VIEW'
            when c.relispartition then 'PARTITION' else 'INHERITANCE_CHILD' end as kind,
       exists (select from pg_options_to_table(c.reloptions)
               where case when option_name = 'security_invoker' then option_value::boolean end) as invoker
from next
join pg_catalog.pg_class c using (oid)
join pg_catalog.pg_namespace n on n.oid = c.relnamespace
where c.relpersistence <> 't'
order by 2
