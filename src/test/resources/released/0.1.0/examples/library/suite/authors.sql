select author, author as expect from generate_series(1, 100) as author
