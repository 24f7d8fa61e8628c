-- The feeder: each transaction draws one row. "expect" is the right answer: the first column of the
-- script's last query, joined by commas. Work it out from the data, never through the policy.
select user_id, array_to_string((array_agg(id order by id))[1:20], ',') as expect
from todos
group by user_id
order by user_id
