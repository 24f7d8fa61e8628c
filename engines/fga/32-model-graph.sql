-- What can be told only from a model's rules as a whole.

-- The nodes that a node depends on directly.
create function permissions._fga_inputs(of_node integer)
returns table (input integer, form text, by_tuple boolean)
language sql stable as $$
    select i.input, r.form, r.kind is not null
    from permissions._fga_rules r, lateral (values (r.source), (r.other)) i (input)
    where r.node = of_node and i.input is not null
    offset 0
$$;

-- Refuses relations that are defined by themselves, or that no tuples could ever satisfy.
create function permissions._fga_require_sound(model_number integer) returns void
language plpgsql as $$
declare
    v_name text;
    v_open integer[];
    v_count integer;
begin
    with recursive reach (origin, node) as (
        select n.id, i.input
        from permissions._fga_nodes n, permissions._fga_inputs(n.id) i
        where n.model = model_number and not i.by_tuple
        union
        select w.origin, i.input from reach w, permissions._fga_inputs(w.node) i where not i.by_tuple
    )
    select min(n.object_type || '#' || n.relation) into v_name
    from permissions._fga_nodes n
    where n.id = any (array(select w.origin from reach w where w.origin = w.node));
    if v_name is not null then
        perform permissions._fga_fail(2056, '%s is part of a cycle of computed relations', v_name);
    end if;

    v_open := array(select n.id from permissions._fga_nodes n where n.model = model_number);
    loop
        v_count := cardinality(v_open);
        v_open := array(
            select unnest(v_open)
            except
            select r.node
            from permissions._fga_rules r
            where r.node = any (v_open)
                and (r.source is null or r.source <> all (v_open) and (r.form <> 'and' or r.other <> all (v_open))));
        exit when cardinality(v_open) = v_count;
    end loop;
    select min(n.object_type || '#' || n.relation) into v_name from permissions._fga_nodes n where n.id = any (v_open);
    if v_name is not null then
        perform permissions._fga_fail(2056, '%s can never hold: no subject has a way into it', v_name);
    end if;
end
$$;

-- Whether `node` depends on `input`, directly or not.
create function permissions._fga_depends(node integer, input integer) returns boolean
language sql stable
return (select input = any (n.beneath) from permissions._fga_nodes n where n.id = node);

-- Fills the descriptive columns of the model's nodes.
create function permissions._fga_describe_nodes(model_number integer) returns void
language plpgsql as $$
begin
    update permissions._fga_nodes n
    set beneath = array(
        with recursive reach (node) as (
            select n.id union select i.input from reach w, permissions._fga_inputs(w.node) i
        )
        select w.node from reach w
    ), includes = array(
        with recursive reach (node) as (
            select n.id union select i.input from reach w, permissions._fga_inputs(w.node) i where i.form = 'computed'
        )
        select w.node from reach w)
    where n.model = model_number;

    update permissions._fga_nodes n
    set (subject_types, has_conditions, has_operators, recurs_through_operator, cycle) = (
        select
            coalesce(array_agg(distinct r.subject_type) filter (where r.source is null), '{}'),
            coalesce(bool_or(r.conditions <> '{"": 0}'), false),
            bool_or(r.other is not null),
            bool_or(r.other is not null
                and (permissions._fga_depends(r.source, r.node) or permissions._fga_depends(r.other, r.node))),
            coalesce(array_agg(distinct r.source) filter (
                where r.form in ('userset', 'parent') and permissions._fga_depends(r.source, n.id)), '{}')
        from permissions._fga_rules r
        where r.node = any (n.beneath))
    where n.model = model_number;
    update permissions._fga_nodes n set cycle = '{}' where n.model = model_number and n.id <> all (n.cycle);

    update permissions._fga_nodes n
    set height = (
        with recursive descent (node, height) as (
            select n.id, 0
            union
            select i.input, w.height + (i.by_tuple and not permissions._fga_depends(i.input, w.node))::integer
            from descent w, permissions._fga_inputs(w.node) i
        )
        select max(w.height) from descent w)
    where n.model = model_number;
end
$$;
