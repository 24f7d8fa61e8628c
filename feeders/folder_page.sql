-- Each user's first page when org roles, shares and folders grant.
select u, ids as expect from bench.pages(by_share => true, by_folder => true) order by u
