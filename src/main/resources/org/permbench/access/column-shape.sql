-- A digest of how often a column's values repeat, whatever the values are.
select left(md5(coalesce(string_agg(repeats || ':' || how_many, ',' order by repeats), '')), 8)
from (select repeats, count(*) as how_many
      from (select count(*) as repeats from {relation} where {filter} group by {column}::text) as each_value
      group by repeats) as shape
