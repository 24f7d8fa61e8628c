-- How many documents each user reaches through shares and folders.
select u, documents as expect from bench.counts(by_role => false, by_share => true, by_folder => true) order by u
