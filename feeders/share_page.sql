-- Each user's first page when org roles and shares grant.
select u, ids as expect from bench.pages(by_share => true, by_folder => false) order by u
