-- Fails as soon as it has changed one row, so its cost does not grow with the rows that it could change. It names no
-- column, so the select policies do not apply. random() keeps the planner from raising the error.
{change} returning ('{marker}' || left(random()::text, 0))::integer
