-- Writes the tuples that a query gives as (subject, relation, object, expires), 100 to a call, and reports progress.
-- A tuple whose expires is not null has the condition "active".
create procedure bench.write_tuples(query text, options jsonb = '{"on_duplicate": "ignore"}')
language plpgsql
as $$
declare
    total bigint;
    done bigint := 0;
    key jsonb;
    batch jsonb[] := '{}';
begin
    execute format('select count(*) from (%s) q', query) into total;
    for key in execute format($keys$
        select case when expires is null then key else key || jsonb_build_object(
            'condition', jsonb_build_object('name', 'active', 'context', jsonb_build_object('expires', expires))) end
        from (%s) q (subject, relation, object, expires),
            lateral (select jsonb_build_object('user', subject, 'relation', relation, 'object', object)) k (key)
        $keys$, query)
    loop
        batch := batch || key;
        done := done + 1;
        if done % 100 = 0 or done = total then
            perform permissions.fga_write(options || jsonb_build_object('tuple_keys', batch));
            batch := '{}';
        end if;
        if done % 10000 = 0 then
            raise info 'progress %/%', done, total;
        end if;
    end loop;
end
$$;

-- When the n-th conditioned tuple expires. With distinct_contexts = 1 no two tuples have the same context.
create function bench.expires(n bigint) returns text
language sql stable
return to_char(timestamp '2100-01-01' + :distinct_contexts * n * interval '1 second', 'YYYY-MM-DD"T"HH24:MI:SS"Z"');
