-- The checksum's lines when org roles and shares grant.
select u, line as expect from bench.checksum_lines(by_share => true, by_folder => false)
