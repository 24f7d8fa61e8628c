-- Every user.
select u from bench.sizes, generate_series(1, users) u order by u
