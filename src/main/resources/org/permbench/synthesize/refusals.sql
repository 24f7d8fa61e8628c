-- Says which rows the schema's own rules kept out.
select coalesce(string_agg(format('%s of %s (%s)', refused, target, reason), '; ' order by target), '') as refusals,
       count(*) > 0 as any_refused
from permbench.refusals \gset
\if :any_refused
\echo Rows that the schema refused, and that the seed goes without: :refusals
\endif
