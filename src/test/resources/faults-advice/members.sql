select 1 as member, 1 as expect
