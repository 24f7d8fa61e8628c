-- How many rows the current role reads, a digest of their keys, and the least of their positions.
select count(*), coalesce(sum(hash), 0), min(place)
from (select hashtext(row({key})::text) as hash, {position} as place from {relation} where {filter} limit {limit}) as found
