-- A uid in Cedar's JSON form.
create function bench.uid(type text, id anyelement) returns jsonb
language sql stable
as $$ select jsonb_build_object('type', type, 'id', id::text) $$;

-- The id of one of an org's three roles.
create function bench.role_id(org integer, role text) returns text
language sql stable
return bench.id('org', org) || '/' || role;

-- Puts the rows (batch, uid, parents) of a query, one call for each batch and all in one transaction.
create procedure bench.put_entities(query text)
language plpgsql
as $$
declare
    put record;
begin
    for put in execute format(
        $sql$
        select jsonb_agg(jsonb_strip_nulls(jsonb_build_object('uid', uid, 'parents', parents))) as entities,
            row_number() over (order by batch) as done, count(*) over () as total
        from (%s) e (batch, uid, parents)
        group by batch
        order by batch
        $sql$, query)
    loop
        perform permissions.cedar_put_entities(entities => put.entities);
        raise info 'progress %/%', put.done, put.total;
    end loop;
end
$$;
