-- The direct parents of a node.
create function permissions._parents(of_type text, of_id text) returns table (type text, id text)
language sql stable
as $$
    select l.parent_type, l.parent_id from permissions._links l where l.child_id = of_id and l.child_type = of_type
    offset 0
$$;

-- The direct children of a node that have a given type.
create function permissions._children(of_type text, of_id text, wanted_type text) returns table (id text)
language sql stable
as $$
    select l.child_id
    from permissions._links l
    where l.parent_id = of_id and l.parent_type = of_type and l.child_type = wanted_type
    offset 0
$$;

-- An inner node and its ancestors. Nothing for a leaf.
create function permissions._inner_above(of_type text, of_id text) returns table (type text, id text)
language sql stable
as $$
    select a.ancestor_type, a.ancestor_id
    from permissions._ancestors a
    where a.node_id = of_id and a.node_type = of_type
    offset 0
$$;

-- An inner node and the inner nodes below it. Nothing for a leaf.
create function permissions._inner_below(of_type text, of_id text) returns table (type text, id text)
language sql stable
as $$
    select a.node_type, a.node_id
    from permissions._ancestors a
    where a.ancestor_type = of_type and a.ancestor_id = of_id
    offset 0
$$;

-- Any node and all that it is in, each once.
create function permissions._lineage(of_type text, of_id text) returns table (type text, id text)
language sql stable
as $$
    select of_type collate "C", of_id collate "C"
    union all
    select distinct a.type, a.id from permissions._parents(of_type, of_id) p, permissions._inner_above(p.type, p.id) a
$$;
