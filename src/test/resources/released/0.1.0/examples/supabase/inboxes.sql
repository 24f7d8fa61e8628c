-- Each user, and the ids of the 20 newest messages that they sent or received.
select user_id, array_to_string((array_agg(distinct id order by id desc))[1:20], ',') as expect
from messages, unnest(sender || recipients) user_id
group by user_id
order by user_id
