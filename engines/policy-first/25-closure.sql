-- Triggers keep _ancestors right, whatever statement inserts or deletes links.

create type permissions._node as (type text collate "C", id text collate "C");

-- Works out the ancestors of these nodes anew from the links, and refuses a cycle or too long a chain.
create function permissions._recompute(nodes permissions._node[]) returns void
language plpgsql
as $$
declare
    worst record;
begin
    delete from permissions._ancestors a
    where a.ctid = any (array(
        select stale.ctid
        from unnest(nodes) n, lateral (
            select a.ctid from permissions._ancestors a where a.node_id = n.id and a.node_type = n.type offset 0
        ) stale));

    -- An inner node's child is the first link of its chain. The walk goes far enough to close the longest cycle.
    with recursive walk (node_type, node_id, type, id, links) as (
        select n.type, n.id, n.type, n.id, 1
        from unnest(nodes) n
        where exists (select from permissions._links l where l.parent_id = n.id and l.parent_type = n.type offset 0)
        union
        select w.node_type, w.node_id, p.type, p.id, w.links + 1
        from walk w, permissions._parents(w.type, w.id) p
        where w.links <= permissions._max_depth() + 1
    ), stored as (
        insert into permissions._ancestors select distinct w.node_type, w.node_id, w.type, w.id from walk w
    )
    select w.node_type || ':' || w.node_id as lower_node, w.type || ':' || w.id as upper_node, w.links into worst
    from walk w
    where w.links > 1
    order by (w.node_type, w.node_id) = (w.type, w.id) desc, w.links desc
    limit 1;

    if found then
        perform permissions._require_sound_chain(worst.lower_node, worst.upper_node, worst.links);
    end if;
end
$$;

-- Recomputes the inner nodes at or below a changed link, and the parents that gained a first child or may have lost the
-- last. Putting a leaf into an inner node, the usual change, recomputes nothing.
create function permissions._after_links_change() returns trigger
language plpgsql
as $$
declare
    affected permissions._node[] := array(
        select (b.type, b.id)::permissions._node from changed c, permissions._inner_below(c.child_type, c.child_id) b
        union
        select (p.parent_type, p.parent_id)::permissions._node
        from (select distinct c.parent_type, c.parent_id from changed c offset 0) p
        where tg_op = 'DELETE' or not exists (select from permissions._inner_above(p.parent_type, p.parent_id)));
begin
    if cardinality(affected) > 0 then
        perform permissions._recompute(affected);
    end if;
    return null;
end
$$;

-- The lock comes before the rows: a writer that held a row while it waited could deadlock with the lock's holder.
create function permissions._before_links_change() returns trigger
language plpgsql
as $$
begin
    if tg_op in ('UPDATE', 'TRUNCATE') then
        perform permissions._refuse('feature_not_supported', 'links can only be inserted and deleted',
            'Delete the old links and insert the new ones.');
    end if;
    perform permissions._lock_graph();
    return null;
end
$$;

create trigger before_change before insert or update or delete or truncate on permissions._links
for each statement execute function permissions._before_links_change();

create trigger after_insert after insert on permissions._links referencing new table as changed
for each statement execute function permissions._after_links_change();

create trigger after_delete after delete on permissions._links referencing old table as changed
for each statement execute function permissions._after_links_change();
