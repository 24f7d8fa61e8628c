-- Each command that a role may use on a table, with each column that it may use it on.
select command, a.attname
from (values (%s::name, %s::regclass)) as given (role, name)
join pg_class c on c.oid = given.name and has_schema_privilege(given.role, c.relnamespace, 'usage')
join pg_attribute a on a.attrelid = c.oid and a.attnum > 0 and not a.attisdropped
cross join unnest(array['select', 'insert', 'update', 'delete']) as command
where case when command = 'delete' then has_table_privilege(given.role, c.oid, command)
           else has_column_privilege(given.role, c.oid, a.attnum, command) end
