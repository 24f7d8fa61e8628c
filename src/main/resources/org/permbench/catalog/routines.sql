-- The functions and views whose text a policy or a trigger can lead to, as JSON.
select json_build_object('schema', nspname, 'bareName', name, 'view', is_view, 'parameters', parameters, 'body', body)
from (
  select pronamespace, proname, false,
         array(select coalesce(proargnames[i], '')
               from generate_series(1, coalesce(cardinality(proargmodes), pronargs)) i
               where coalesce(proargmodes[i], 'i') in ('i', 'b', 'v')),
         coalesce(pg_get_function_sqlbody(p.oid), prosrc)
  from pg_proc p join pg_language l on l.oid = prolang
  where lanname in ('sql', 'plpgsql')
  union all
  select relnamespace, relname, true, '{}', pg_get_viewdef(oid)
  from pg_class
  where relkind in ('v', 'm') and relnamespace::regnamespace::text !~ '^pg_|^information_schema$'
) routine (namespace, name, is_view, parameters, body)
join pg_namespace s on s.oid = namespace
where nspname !~ '^pg_|^information_schema$'
order by nspname <> 'public', nspname, name, cardinality(parameters), body
