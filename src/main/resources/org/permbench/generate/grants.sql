-- The schema gives the role under test no privileges, so the suite does. It grants none on a view or a partition,
-- which could open a way round the policies that the project does not have.
select format('grant %s schema %I to %I', privilege, nspname, :'role')
from pg_namespace, unnest(array['usage on', 'usage on all sequences in', 'execute on all functions in']) as privilege
where nspname !~ '^pg_|^information_schema$' \gexec

