-- ListUsers by the general evaluator. `filter` is a subject without an id. Both functions give ids.

-- Where there are only unions, whoever is reached is in the answer, so the walk stops at `wanted` of them.
create function permissions._fga_reached_users(
    request permissions._fga_request, target integer, on_id text, filter permissions._fga_subject, wanted integer)
returns setof text
language plpgsql stable as $$
declare
    v_ids text[];
    v_failure text;
    v_depth integer;
begin
    with recursive walk (node, id, failure, depth) as (
        select target, on_id collate "C", null::text, 0::numeric
        union
        select l.source, l.source_id, l.failure, permissions._fga_deeper(w.depth, l.form)
        from walk w, permissions._fga_links_below(request, w.node, w.id, filter) l
        where w.node is not null
    )
    select array_agg(w.id), min(w.failure), max(scale(w.depth)) into v_ids, v_failure, v_depth
    from (
        select * from walk w
        where w.node is not distinct from filter.node
            or w.failure is not null or scale(w.depth) >= permissions._fga_depth_limit()
        limit wanted
    ) w;

    perform permissions._fga_require_clean_walk(v_failure, v_depth);
    return query select unnest(v_ids);
end
$$;

-- With "and" or "but not", all who are reached are candidates, and are solved for together.
create function permissions._fga_solved_users(
    request permissions._fga_request, target integer, on_id text, filter permissions._fga_subject, wanted integer)
returns setof text
language plpgsql stable as $$
declare
    v_links permissions._fga_link[];
    v_candidates text[];
    v_failure text;
    v_depth integer;
begin
    select array_agg(w.link), array_agg(distinct (w.link).source_id) filter (where (w.link).source is null),
        min((w.link).failure), max(w.depth)
    into v_links, v_candidates, v_failure, v_depth
    from permissions._fga_walk_down(request, target, on_id, filter) w;

    perform permissions._fga_require_clean_walk(v_failure, v_depth);
    if v_candidates is not null then
        return query
        select s.subject_id from permissions._fga_solve(v_links, target, on_id, v_candidates) s where s.certain
        limit wanted;
    end if;
end
$$;

create function permissions._fga_require_clean_walk(failure text, depth integer) returns void
language plpgsql as $$
begin
    if failure is not null then
        perform permissions._fga_fail(2000, '%s', failure);
    elsif depth >= permissions._fga_depth_limit() then
        perform permissions._fga_fail_too_deep();
    end if;
end
$$;

-- A filter, `type` or `type#relation`, as a subject without an id.
create function permissions._fga_parse_filter(model permissions._fga_model, filter text)
returns permissions._fga_subject
language plpgsql stable as $$
declare
    v_type text := split_part(filter, '#', 1);
begin
    if (filter collate "C" ~ '^[^:#@\s]+(?:#[^:#@\s]+)?$') is not true then
        perform permissions._fga_fail(2000, 'user filter %L is not type or type#relation', filter);
    elsif v_type <> filter then
        return row(null, (permissions._fga_node(model, v_type, split_part(filter, '#', 2), true)).id, null)
            ::permissions._fga_subject;
    elsif not model.relations ? v_type then
        perform permissions._fga_fail(2021, 'the model has no type %L', v_type);
    end if;
    return row(v_type, null, null)::permissions._fga_subject;
end
$$;
