-- Some users with their blocked document, and their muted one if they have one.
select u, blocked, coalesce(muted, blocked) as muted from bench.blocklist where u <= 20 order by u
