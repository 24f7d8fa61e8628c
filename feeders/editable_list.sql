-- How many documents each user may edit by a share.
select u, count(*) as expect from bench.user_grants group by u order by u
