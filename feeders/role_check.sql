-- Whether each user may edit in the home org.
select u, case when role = 'viewer' then 'f' else 't' end as expect from bench.role_assignments where home order by u
