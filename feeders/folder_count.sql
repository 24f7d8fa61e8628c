-- How many documents each user sees when org roles, shares and folders grant.
select u, documents as expect from bench.counts(by_role => true, by_share => true, by_folder => true) order by u
