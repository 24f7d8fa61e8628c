-- Every grant, every suspension, and for each person the first queue, which few of them may read.
select person_id as person, queue_id as queue, case when r.person_id is null then 'f' else 't' end as expect
from (table readable union table suspensions union select id, 1 from people) pairs
left join readable r using (person_id, queue_id)
order by 1, 2
