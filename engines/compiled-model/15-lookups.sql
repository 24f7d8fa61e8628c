-- The id as it is stored. Text that is no UUID names nothing, so reads allow it nothing.
create function permissions._uuid_or_null(id text) returns uuid
language sql stable
return case when pg_input_is_valid(id, 'pg_catalog.uuid') then id::uuid end;

-- The nodes one link above a node.
create function permissions._directly_above(within permissions._hierarchy, of_type text, of_id uuid)
returns setof permissions._node
language sql stable
as $$
    select l.upper_type, l.upper_id
    from permissions._links l
    where l.lower_id = of_id and l.lower_type = of_type and l.hierarchy = within
    offset 0
$$;

-- A principal or container and all that it is in.
create function permissions._at_or_above(within permissions._hierarchy, of_type text, of_id uuid)
returns table (type text, id uuid, depth integer)
language sql stable
as $$
    select of_type collate "C", of_id, 0
    union all
    select c.upper_type, c.upper_id, c.depth
    from permissions._closure c
    where c.lower_id = of_id and c.lower_type = of_type and c.hierarchy = within
    offset 0
$$;

-- A node and all principals or containers in it.
create function permissions._at_or_below(within permissions._hierarchy, of_type text, of_id uuid)
returns table (type text, id uuid, depth integer)
language sql stable
as $$
    select of_type collate "C", of_id, 0
    union all
    select c.lower_type, c.lower_id, c.depth
    from permissions._closure c
    where c.upper_id = of_id and c.upper_type = of_type and c.hierarchy = within
    offset 0
$$;
