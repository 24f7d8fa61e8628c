-- Each person, and the queues that they may read.
select person_id as person, string_agg(queue_id::text, ',') as expect
from readable
group by person_id
order by person_id
