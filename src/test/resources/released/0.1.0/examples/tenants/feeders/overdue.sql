-- Each tenant, and the numbers of its overdue invoices.
select tenant_id as tenant, string_agg(number, ',') as expect
from invoices
where overdue
group by tenant_id
order by tenant_id
