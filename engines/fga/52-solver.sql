-- Solves "and", "but not", recursion, failed conditions and the depth limit over the links of a walk.
--
-- Each place (a node on an object) gets two sets of subjects: those who certainly have it, and those
-- who possibly do. A subtraction takes the possible from the certain and the certain from the possible,
-- and the two are worked out in turn until they settle (the well-founded semantics). What stays merely
-- possible rests on a failed condition, on too deep a proof, or on recursion through a subtraction.
-- Places and subjects are numbered, and a set of subjects is a multirange.

-- Passes the subjects of place `child`, or else the given ones, to place `parent`.
create type permissions._fga_edge as (
    child integer,
    parent integer,
    subjects int4multirange,
    levels integer,
    failed boolean,
    also_in integer,
    not_in integer
);

-- The least sets that the edges allow. They are sorted by child, and those that bring subjects start at place 1.
-- Failed edges and proofs of `depth_limit` levels count only if `hopeful`.
create function permissions._fga_spread(
    edges permissions._fga_edge[], subtracted int4multirange[], hopeful boolean, depth_limit integer)
returns int4multirange[]
language plpgsql immutable as $$
declare
    v_places integer := cardinality(subtracted);
    v_sets int4multirange[] := array_fill('{}'::int4multirange, array[v_places]);
    v_depths integer[] := 0 || array_fill(2147483647, array[v_places - 1]);
    v_first integer[] := array_fill(0, array[v_places]);
    v_waiting boolean[] := array_fill(false, array[v_places]);
    v_queue integer[] := '{1}';
    v_head integer := 1;
    v_place integer;
    v_edge permissions._fga_edge;
    v_gained int4multirange;
    v_depth integer;
begin
    for i in reverse cardinality(edges) .. 1 loop
        v_first[(edges[i]).child] := i;
    end loop;

    while v_queue[v_head] is not null loop
        v_place := v_queue[v_head];
        v_head := v_head + 1;
        v_waiting[v_place] := false;
        for i in v_first[v_place] .. cardinality(edges) loop
            v_edge := edges[i];
            exit when v_edge.child is distinct from v_place;
            v_gained := coalesce(v_edge.subjects, v_sets[v_place]);
            v_depth := v_depths[v_place] + v_edge.levels;
            if v_edge.also_in is not null then
                v_gained := v_gained * v_sets[v_edge.also_in];
                v_depth := greatest(v_depth, v_depths[v_edge.also_in]);
            elsif v_edge.not_in is not null then
                v_gained := v_gained - subtracted[v_edge.not_in];
            end if;
            continue when isempty(v_gained)
                or not hopeful and (v_edge.failed or v_depth >= depth_limit)
                or v_sets[v_edge.parent] @> v_gained and v_depths[v_edge.parent] <= v_depth;

            v_sets[v_edge.parent] := v_sets[v_edge.parent] + v_gained;
            v_depths[v_edge.parent] := least(v_depths[v_edge.parent], v_depth);
            if not v_waiting[v_edge.parent] then
                v_waiting[v_edge.parent] := true;
                v_queue[cardinality(v_queue) + 1] := v_edge.parent;
            end if;
        end loop;
    end loop;
    return v_sets;
end
$$;

create function permissions._fga_settle(
    edges permissions._fga_edge[], places integer, depth_limit integer,
    out certain int4multirange[], out possible int4multirange[])
language plpgsql immutable as $$
declare
    v_before int4multirange[];
begin
    certain := array_fill('{}'::int4multirange, array[places]);
    loop
        possible := permissions._fga_spread(edges, certain, true, depth_limit);
        exit when possible = certain;
        v_before := certain;
        certain := permissions._fga_spread(edges, possible, false, depth_limit);
        exit when certain = possible or certain = v_before;
    end loop;
end
$$;

-- The links as edges. `places` and `subjects` give the numbers of "node:id" and of subjects' ids.
-- A wildcard stands for all of the subjects.
create function permissions._fga_edges(links permissions._fga_link[], places jsonb, subjects jsonb)
returns permissions._fga_edge[]
language plpgsql immutable as $$
begin
    return array(
        with numbered as (
            select l.*,
                (places -> (l.node || ':' || l.id))::integer as node_place,
                (places -> (l.source || ':' || l.source_id))::integer as source_place,
                (places -> (l.other || ':' || l.id))::integer as other_place,
                (subjects -> l.source_id)::integer as subject
            from unnest(links) l
        )
        select row(e.*)::permissions._fga_edge
        from (
            -- The tuple that names a userset is the final match, which is free.
            select 1 as child, n.node_place, range_agg(int4range(n.subject, n.subject + 1)),
                -(n.form = 'self')::integer, n.failure is not null, null::integer, null::integer
            from numbered n where n.source is null
            group by n.node_place, n.form, n.failure is not null
            union all
            select n.source_place, n.node_place, null, (n.form in ('userset', 'parent'))::integer,
                n.failure is not null,
                case n.form when 'and' then n.other_place end, case n.form when 'but not' then n.other_place end
            from numbered n where n.source is not null
            union all
            select n.other_place, n.node_place, null, 0, false, n.source_place, null from numbered n
            where n.form = 'and'
        ) e
        order by e.child);
end
$$;

-- Who possibly has the target node, and on which objects; on this one alone if it is given.
-- `subject_ids` are the subjects to tell apart, or '{""}' if all links concern the same one.
create function permissions._fga_solve(links permissions._fga_link[], target integer, on_id text, subject_ids text[])
returns table (object_id text, subject_id text, certain boolean)
language plpgsql stable as $$
declare
    v_places jsonb;
    v_count integer;
    v_edges permissions._fga_edge[];
    v_certain int4multirange[];
    v_possible int4multirange[];
    v_unlimited_certain int4multirange[];
    v_unlimited_possible int4multirange[];
    v_place integer;
begin
    select jsonb_object_agg(p.key, p.number), max(p.number) into v_places, v_count
    from (
        select k.key, 1 + row_number() over ()
        from unnest(links) l,
            unnest(array[l.node || ':' || l.id, l.source || ':' || l.source_id, l.other || ':' || l.id]) k (key)
        where k.key is not null
        group by k.key
    ) p (key, number);
    if v_count is null then
        return;
    end if;
    -- An id without a number makes an unbounded range, which is everyone.
    v_edges := permissions._fga_edges(links, v_places,
        (select jsonb_object_agg(s.id, s.number) from unnest(subject_ids) with ordinality s (id, number)
            where s.id <> '*'));
    select * into v_certain, v_possible from permissions._fga_settle(v_edges, v_count, permissions._fga_depth_limit());

    for object_id, v_place in
        select distinct l.id, (v_places -> (l.node || ':' || l.id))::integer
        from unnest(links) l
        where l.node = target and l.id = coalesce(on_id, l.id)
    loop
        if v_certain[v_place] <> v_possible[v_place] then
            if v_unlimited_certain is null then
                select * into v_unlimited_certain, v_unlimited_possible
                from permissions._fga_settle(v_edges, v_count, 2147483647);
            end if;
            if (v_unlimited_certain[v_place], v_unlimited_possible[v_place])
                <> (v_certain[v_place], v_possible[v_place])
            then
                perform permissions._fga_fail_too_deep();
            end if;
        end if;
        for i in 1 .. cardinality(subject_ids) loop
            continue when not v_possible[v_place] @> i;
            subject_id := subject_ids[i];
            certain := v_certain[v_place] @> i;
            return next;
        end loop;
    end loop;
end
$$;
