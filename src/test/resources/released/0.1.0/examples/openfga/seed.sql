grant select on tickets to :"role";

-- Who is what, in ordinary tables. Both the tuples and the right answers come from these.
create table people as
select n as id, n % :teams as team_id, case when n % 25 = 0 then n / 25 % :companies end as manages
from generate_series(1, :people) n;

create table queues as
select n as id, n % :teams as team_id, n % :companies as company_id
from generate_series(1, :queues) n;

create table suspensions as
select p.id as person_id, min(q.id) as queue_id
from people p
join queues q using (team_id)
where p.id % 7 = 0
group by p.id;

create view readable as
select p.id as person_id, q.id as queue_id
from people p
join queues q on q.team_id = p.team_id or q.company_id = p.manages
except
select person_id, queue_id from suspensions;

select count(permissions.fga_write_tuple(subject, relation, object))
from (
    select 'user:' || id, 'member', 'team:' || team_id from people
    union all
    select 'user:' || id, 'manager', 'company:' || manages from people where manages is not null
    union all
    select 'team:' || team_id || '#member', 'agent', 'queue:' || id from queues
    union all
    select 'company:' || company_id, 'company', 'queue:' || id from queues
    union all
    select 'user:' || person_id, 'suspended', 'queue:' || queue_id from suspensions
) tuples (subject, relation, object);

insert into tickets (id, queue_id, subject)
select n, 1 + n % :queues, 'Ticket ' || n
from generate_series(1, :tickets) n;
