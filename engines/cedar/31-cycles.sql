-- No lock keeps the hierarchy free of cycles. A put first writes its rows, and then walks up from their parents,
-- waiting at each ancestor for whoever is writing it. Of the puts that would close a cycle together, the last one to
-- write starts its walk when all the other edges are in place, and so meets every one of them.
-- There is nobody to wait for at a row whose xmax is 0: no transaction has replaced it, or begun to.

-- Returns once no other transaction is writing these entities, stored or not, and raises 40001 if one was written
-- where this transaction's snapshot cannot see it. An insert does both, and is undone so as to hold nobody up.
create function permissions._cedar_await(keys text[]) returns void
language plpgsql as $$
begin
    insert into permissions.cedar_entities (key, ordinal) select unnest(keys), 0 on conflict do nothing;
    if found then
        raise sqlstate 'CEUND';
    end if;
exception
    when sqlstate 'CEUND' then
        null;
    when deadlock_detected then
        perform permissions._cedar_retry('concurrent puts each change an ancestor of the other');
end $$;

-- A key on a cycle among these entities, or null. A depth-first search over numbered nodes, linear in the edges.
create function permissions._cedar_find_cycle(keys text[]) returns text
language plpgsql as $$
declare
    targets integer[];   -- of the edges, ordered by source
    last_edge integer[]; -- by node
    next_edge integer[];
    state integer[] := array_fill(0, array[cardinality(keys)]); -- 0 new, 1 on the path, 2 done
    path integer[];
    depth integer;
    node integer;
begin
    with numbers as materialized (
        select jsonb_object_agg(key, number) as of_key from unnest(keys) with ordinality as k(key, number)
    ), nodes as materialized (
        select k.number, array(
            select (of_key -> e.parent)::integer from permissions.cedar_entities e
            where e.key = k.key and of_key ? e.parent) as parents
        from numbers, unnest(keys) with ordinality as k(key, number))
    select array(select p from nodes, unnest(parents) p order by number),
        array(select sum(cardinality(parents)) over (order by number) from nodes order by number)
    into targets, last_edge;
    next_edge := 0 || last_edge;
    for root in 1..cardinality(keys) loop
        depth := 1;
        path[1] := root;
        while depth > 0 loop
            node := path[depth];
            if next_edge[node] = last_edge[node] then
                state[node] := 2;
                depth := depth - 1;
            else
                state[node] := 1;
                next_edge[node] := next_edge[node] + 1;
                node := targets[next_edge[node]];
                if state[node] = 1 then
                    return keys[node];
                end if;
                depth := depth + 1;
                path[depth] := node;
            end if;
        end loop;
    end loop;
    return null;
end $$;

-- Raises invalid_entity if the edges just written, from these children to these parents, are part of a cycle.
create function permissions._cedar_refuse_cycle(children text[], parents text[]) returns void
language plpgsql as $$
declare
    above text[];
    unsettled text[];
    awaited text[] := '{}';
    culprit text;
begin
    loop
        with recursive up (key) as (
            select unnest(parents) collate "C"
            union
            select e.parent
            from up, lateral (
                select parent from permissions.cedar_entities where key = up.key and parent is not null offset 0) e)
        select array(select key from up), array(
            select key from up
            where not exists (
                select from permissions.cedar_entities e where e.key = up.key and ordinal = 0 and xmax = 0 offset 0)
            except
            select unnest(awaited))
        into above, unsettled;
        exit when unsettled = '{}';
        perform permissions._cedar_await(unsettled);
        awaited := awaited || unsettled;
    end loop;
    if exists (select unnest(children) intersect select unnest(above)) then
        culprit := permissions._cedar_key_text(permissions._cedar_find_cycle(above));
    end if;
    if culprit is not null then
        perform permissions._cedar_fail('invalid_entity', permissions._cedar_pair('uid', culprit),
            format('%s would be its own ancestor', culprit), 'Remove one of the parents that form the cycle.');
    end if;
end $$;
