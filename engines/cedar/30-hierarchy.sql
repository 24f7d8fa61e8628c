-- The functions that return tables are inlined into their callers' queries. `offset 0` keeps a subquery a nested
-- index lookup, whatever the statistics say.

-- A key, first, and then its stored ancestors.
create function permissions._cedar_lineage(start text) returns table (key text)
language sql stable as $$
    with recursive up (key) as (
        select start collate "C"
        union
        select e.parent
        from up, lateral (
            select parent from permissions.cedar_entities where key = up.key and parent is not null offset 0) e)
    select key from up
$$;

-- As _cedar_lineage, where the entities of a request (an object by key, or null) shadow the stored ones.
create function permissions._cedar_request_lineage(start text, entities jsonb) returns text[]
language plpgsql stable as $$
begin
    if entities is null then
        return array(select key from permissions._cedar_lineage(start));
    end if;
    return array(
        with recursive up (key) as (
            select start collate "C"
            union
            select e.parent
            from up, lateral (
                select parent from permissions.cedar_entities
                where key = up.key and parent is not null and not entities ? up.key
                union all
                select jsonb_array_elements_text(entities -> up.key -> 'parents')
                offset 0) e)
        select key from up);
end $$;

-- Cedar's `in`: whether an entity is one of these, or below one.
create function permissions._cedar_is_in(key text, groups text[], entities jsonb) returns boolean
language plpgsql stable as $$
begin
    return key = any (groups) or groups && permissions._cedar_request_lineage(key, entities);
end $$;

-- The children of one type.
create function permissions._cedar_children(container text, type text) returns table (key text)
language sql stable as $$
    select key from permissions.cedar_entities
    where parent = container and parent > '' and split_part(key, ' ', 1) = type
    offset 0
$$;

-- The types of an entity's children, at one index probe for each type.
create function permissions._cedar_child_types(container text) returns table (type text)
language sql stable as $$
    with recursive types (type) as (
        select '' collate "C"
        union all
        select e.type
        from types, lateral (
            select split_part(key, ' ', 1) as type from permissions.cedar_entities
            where parent = container and parent > '' and split_part(key, ' ', 1) > types.type
            order by 1 limit 1) e)
    select type from types where type <> ''
$$;

-- Some entities, and those below them that may have children. The walk enters only children of types that are some
-- entity's parent, so it never visits leaves one by one.
create function permissions._cedar_branches(containers text[]) returns table (key text)
language sql stable as $$
    with recursive down (key) as (
        select unnest(containers) collate "C"
        union
        select child.key
        from down,
            lateral (
                select t.type from permissions._cedar_child_types(down.key) t
                where starts_with((
                    select parent from permissions.cedar_entities
                    where parent > '' and parent >= t.type || ' ' order by parent limit 1), t.type || ' ')
                offset 0) branch,
            permissions._cedar_children(down.key, branch.type) child)
    select key from down
$$;

-- The descendants of one type, perhaps with repeats. It reads no leaf of another type.
create function permissions._cedar_descendants(containers text[], wanted text) returns table (key text)
language sql stable as $$
    select child.key from permissions._cedar_branches(containers) branch, permissions._cedar_children(branch.key, wanted) child
$$;
