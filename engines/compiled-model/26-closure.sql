-- Both functions need the caller to hold _lock_graph.

-- Extends the closure by links, no two of which may lie on one chain: all at or below a link's lower end is now in all
-- at or above its upper end. It refuses a cycle or too long a chain.
create function permissions._close_over(
    within permissions._hierarchy, from_type text, from_ids uuid[], to_type text, to_ids uuid[]
) returns void
language plpgsql
as $$
declare
    worst record;
begin
    with written as (
        insert into permissions._closure as c
        select b.id, a.id, within, max(b.depth + 1 + a.depth), b.type, a.type
        from unnest(from_ids, to_ids) link (from_id, to_id),
            permissions._at_or_above(within, to_type, link.to_id) a,
            permissions._at_or_below(within, from_type, link.from_id) b
        group by b.id, a.id, b.type, a.type
        on conflict on constraint _closure_pkey do update set depth = excluded.depth where c.depth < excluded.depth
        returning c.*, (c.lower_id, c.lower_type) = (c.upper_id, c.upper_type) as is_cycle
    )
    select w.lower_type || ':' || w.lower_id as lower_node, w.upper_type || ':' || w.upper_id as upper_node, w.depth
    into worst
    from written w
    where w.is_cycle or w.depth > permissions._max_depth()
    order by w.is_cycle desc, w.depth desc
    limit 1;

    if found then
        perform permissions._require_sound_chain(worst.lower_node, worst.upper_node, worst.depth);
    end if;
end
$$;

-- Works out the closure anew for all at or below a node that lost a link. Other paths may remain, so nothing can simply
-- be subtracted.
create function permissions._reclose_below(within permissions._hierarchy, of_type text, of_id uuid) returns void
language plpgsql
as $$
declare
    nodes permissions._node[] := array(
        select (b.type, b.id)::permissions._node from permissions._at_or_below(within, of_type, of_id) b);
begin
    delete from permissions._closure c
    where c.ctid = any (array(
        select stale.ctid
        from unnest(nodes) n, lateral (
            select c.ctid
            from permissions._closure c
            where c.lower_id = n.id and c.lower_type = n.type and c.hierarchy = within
            offset 0
        ) stale));

    with recursive walk (lower_type, lower_id, type, id, depth) as (
        select n.type, n.id, n.type, n.id, 0 from unnest(nodes) n
        union
        select w.lower_type, w.lower_id, a.type, a.id, w.depth + 1
        from walk w, permissions._directly_above(within, w.type, w.id) a
    )
    insert into permissions._closure
    select w.lower_id, w.id, within, max(w.depth), w.lower_type, w.type
    from walk w
    where w.depth > 0
    group by w.lower_id, w.id, w.lower_type, w.type;
end
$$;
