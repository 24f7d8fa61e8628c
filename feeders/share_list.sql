-- How many documents are shared with each user, directly or through teams.
select u, documents as expect from bench.counts(by_role => false, by_share => true, by_folder => false) order by u
