-- Each user's first page when only org roles grant.
select u, ids as expect from bench.pages(by_share => false, by_folder => false) order by u
