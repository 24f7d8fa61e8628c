-- The checksum's lines when only org roles grant.
select u, line as expect from bench.checksum_lines(by_share => false, by_folder => false)
