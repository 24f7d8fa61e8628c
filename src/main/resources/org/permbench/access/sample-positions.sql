-- Rows from all over a table: the same ones in any database that stores the same rows in the same order.
select string_agg(format('"%s"', ctid), ',' order by ctid)
from (select ctid from (select distinct ctid from {relation} tablesample system ({percent}) repeatable (1)) as drawn
      order by md5(ctid::text) limit {limit}) as chosen
