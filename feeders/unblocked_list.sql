-- As folder_list, without the blocked document.
select u, documents - 1 as expect from bench.counts(by_role => false, by_share => true, by_folder => true) order by u
