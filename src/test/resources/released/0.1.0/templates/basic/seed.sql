-- Runs as the owner, with the suite's variables as in psql.
grant select on notes to :"role";

insert into notes (id, owner_id, title)
select n, 1 + n % :users, 'Note ' || n
from generate_series(1, :notes) n;
