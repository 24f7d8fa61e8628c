-- How many documents each user sees when only org roles grant.
select u, documents as expect from bench.counts(by_role => true, by_share => false, by_folder => false) order by u
