-- The feeder: each transaction draws one row. "claims" is a token of the size that Supabase issues, as a policy
-- pays for parsing it. "expect" is the right answer: the first column of the script's last query, joined by
-- commas. Work it out from the data, never through the policy.
select
    permbench.claims(u.id, u.email, u.raw_app_meta_data, u.raw_user_meta_data) as claims,
    array_to_string((array_agg(t.id order by t.id))[1:20], ',') as expect
from auth.users u
join todos t on t.user_id = u.id
group by u.id
order by u.id
