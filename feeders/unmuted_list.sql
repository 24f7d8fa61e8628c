-- As folder_list, without the blocked and the muted document.
select u, documents - num_nonnulls(blocked, muted) as expect
from bench.counts(by_role => false, by_share => true, by_folder => true)
join bench.blocklist using (u)
order by u
