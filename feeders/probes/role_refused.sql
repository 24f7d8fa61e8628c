-- Orgs in which a user may not edit: where the user is only a viewer, and the org after the home org.
select u, org, 'f' as expect
from (
    select u, org from bench.role_assignments
    union
    select u, org + 1 from bench.role_assignments where home
    except
    select u, org from bench.role_assignments where role <> 'viewer'
) refused
where u <= 60
order by u, org
