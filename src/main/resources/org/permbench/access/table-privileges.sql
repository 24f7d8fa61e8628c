-- Whether the current role may read all of a relation, system columns included, delete from it, and create a
-- temporary view. And whether the relation is a view with a check option.
select usable and has_table_privilege(c.oid, 'select'), usable and has_table_privilege(c.oid, 'delete'),
       has_database_privilege(current_database(), 'temp'), coalesce(c.reloptions::text ~ 'check_option', false)
from pg_catalog.pg_class c, has_schema_privilege(c.relnamespace, 'usage') as usable
where c.oid = ?::oid
