-- The positions of three rows that differ in the given columns.
select min(format('%s %s', ctid, tableoid)) from {relation} where {filter} group by row({columns})::text order by 1 limit 3
