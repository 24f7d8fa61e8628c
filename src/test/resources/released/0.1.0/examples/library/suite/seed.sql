-- Author n has n notes.
create table notes as
select author, 'note ' || number as title
from generate_series(1, 100) as author, generate_series(1, author) as number;

create index on notes (author);
alter table notes enable row level security;
create policy own_notes on notes using (author = (select nullif(current_setting('app.author', true), '')::int));
grant select on notes to :"role";
