create table docs as select n as id, n as author from generate_series(1, 20000) n;
grant select on docs to :"role";
alter table docs enable row level security;
create policy own on docs using (author = (select nullif(current_setting('app.member', true), '')::int));
