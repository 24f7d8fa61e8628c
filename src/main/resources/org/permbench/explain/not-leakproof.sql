-- Names those of the given operators, functions and casts through text that are not leakproof.
select case kind
    when 'opno' then format('the operator %s (%s, %s)', o.oprname, format_type(o.oprleft, null), format_type(o.oprright, null))
    when 'funcid' then format('the function %I()', p.proname)
    else format('the cast to %s', format_type(id, null)) end
from unnest(?::text[]) with ordinality as given (callee, place)
cross join lateral (select split_part(callee, ' ', 1), split_part(callee, ' ', 2)::oid) as parts (kind, id)
left join pg_catalog.pg_operator o on kind = 'opno' and o.oid = id
left join pg_catalog.pg_proc p on p.oid = case kind when 'opno' then o.oprcode::oid when 'funcid' then id end
where p.proleakproof is not true
order by place
