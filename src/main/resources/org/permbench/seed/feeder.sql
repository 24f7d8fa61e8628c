-- A feeder's rows as text, up to the most that fit in memory. The row that goes past that comes without its values,
-- and the rest not at all. Java's format fills in: the columns' names, the same as text, the bytes that a row will
-- take in the heap, the query, the most rows, the most bytes, and the columns of a row that fits.
select %7$s, total > %6$d as too_large
from (select *, sum(bytes) over (rows unbounded preceding) as total
      from (select *, %3$s as bytes
            from (select %2$s from (
%4$s
) as feeder (%1$s) limit %5$d) as texts) as sized) as summed
where total - bytes <= %6$d
