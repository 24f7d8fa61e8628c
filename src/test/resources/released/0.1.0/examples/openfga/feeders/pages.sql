-- Each person, and the ids of the 20 newest tickets in their queues.
select person_id as person, array_to_string((array_agg(id order by id desc))[1:20], ',') as expect
from readable
join tickets using (queue_id)
group by person_id
order by person_id
