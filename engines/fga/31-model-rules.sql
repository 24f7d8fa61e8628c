-- The second half of reading a model: each relation's rewrite becomes rules.

-- The node of a relation that a rewrite refers to.
create function permissions._fga_referenced_node(model permissions._fga_model, type text, relation text, place text)
returns integer
language plpgsql as $$
begin
    if model.relations -> type -> relation is null then
        perform permissions._fga_fail(2056, '%s: type %L has no relation %L', place, type, relation);
    end if;
    return model.relations -> type -> relation;
end
$$;

-- Adds the rules of `relation from tupleset`.
create function permissions._fga_add_parent_rules(
    model permissions._fga_model, type_definition jsonb, target integer, rewrite jsonb, place text)
returns void
language plpgsql as $$
declare
    v_tupleset text := rewrite #>> '{tupleset,relation}';
    v_relation text := coalesce(rewrite -> 'computedUserset', rewrite -> 'computed_userset') ->> 'relation';
begin
    perform permissions._fga_referenced_node(model, type_definition ->> 'type', v_tupleset, place);
    if not type_definition -> 'relations' -> v_tupleset ? 'this'
        or exists (select from permissions._fga_restrictions(type_definition, v_tupleset) x where x.form <> 'subject')
    then
        perform permissions._fga_fail(2056,
            '%s: tupleset %L must be a direct relation, without usersets or wildcards', place, v_tupleset);
    end if;

    insert into permissions._fga_rules (node, form, source, kind, conditions)
    select target, 'parent', (model.relations -> x.subject_type -> v_relation)::integer,
        (model.restrictions -> x.signature -> 'kind')::integer, model.restrictions -> x.signature -> 'conditions'
    from permissions._fga_restrictions(type_definition, v_tupleset) x
    where model.relations -> x.subject_type ? v_relation;
    if not found then
        perform permissions._fga_fail(2056, '%s: no type of tupleset %L has a relation %L', place, v_tupleset,
            v_relation);
    end if;
end
$$;

-- A node that holds where the rewrite does, for use as an operand.
create function permissions._fga_operand(
    model permissions._fga_model, type_definition jsonb, relation text, rewrite jsonb)
returns integer
language plpgsql as $$
declare
    v_node integer;
begin
    if rewrite @> '{"computedUserset": {}}' then
        return permissions._fga_referenced_node(model, type_definition ->> 'type',
            rewrite #>> '{computedUserset,relation}', format('%s#%s', type_definition ->> 'type', relation));
    end if;
    insert into permissions._fga_nodes (model, object_type)
    values (model.number, type_definition ->> 'type')
    returning id into v_node;
    perform permissions._fga_add_rules(model, type_definition, relation, v_node, rewrite);
    return v_node;
end
$$;

-- Makes the target node hold wherever the rewrite, a part of this relation's definition, does.
create function permissions._fga_add_rules(
    model permissions._fga_model, type_definition jsonb, relation text, target integer, rewrite jsonb)
returns void
language plpgsql as $$
#variable_conflict use_variable
declare
    v_place text := format('%s#%s', type_definition ->> 'type', relation);
    v_operator text;
    v_body jsonb;
    v_children jsonb;
begin
    if jsonb_typeof(rewrite) = 'object' then
        select min(e.key), jsonb_agg(e.value) -> 0 into v_operator, v_body
        from jsonb_each(rewrite) e having count(*) = 1;
    end if;
    v_children := v_body -> 'child';
    if v_operator in ('union', 'intersection')
        and (jsonb_typeof(v_children) = 'array' and v_children <> '[]') is not true
    then
        perform permissions._fga_fail(2056, '%s: the %s has no children', v_place, v_operator);
    end if;

    if v_operator = 'this' then
        insert into permissions._fga_rules (node, form, source, kind, subject_type, conditions)
        select target, x.form, (model.relations -> x.subject_type -> x.subject_relation)::integer,
            (model.restrictions -> x.signature -> 'kind')::integer,
            case when x.form <> 'userset' then x.subject_type end,
            model.restrictions -> x.signature -> 'conditions'
        from permissions._fga_restrictions(type_definition, relation) x;
        if not found then
            perform permissions._fga_fail(2056, '%s is assignable, but has no directly_related_user_types', v_place);
        end if;
    elsif v_operator in ('computedUserset', 'computed_userset') then
        insert into permissions._fga_rules (node, form, source)
        values (target, 'computed',
            permissions._fga_referenced_node(model, type_definition ->> 'type', v_body ->> 'relation', v_place));
    elsif v_operator in ('tupleToUserset', 'tuple_to_userset') then
        perform permissions._fga_add_parent_rules(model, type_definition, target, v_body, v_place);
    elsif v_operator = 'union' or v_operator = 'intersection' and jsonb_array_length(v_children) = 1 then
        perform permissions._fga_add_rules(model, type_definition, relation, target, child)
        from jsonb_array_elements(v_children) child;
    elsif v_operator = 'intersection' then
        insert into permissions._fga_rules (node, form, source, other)
        values (target, 'and',
            permissions._fga_operand(model, type_definition, relation, v_children -> 0),
            permissions._fga_operand(model, type_definition, relation,
                jsonb_set(rewrite, '{intersection,child}', v_children - 0)));
    elsif v_operator = 'difference' then
        insert into permissions._fga_rules (node, form, source, other)
        values (target, 'but not',
            permissions._fga_operand(model, type_definition, relation, v_body -> 'base'),
            permissions._fga_operand(model, type_definition, relation, v_body -> 'subtract'));
    else
        perform permissions._fga_fail(2056, '%s: %L is not a rewrite', v_place, rewrite::text);
    end if;
end
$$;

create function permissions._fga_define_rules(model permissions._fga_model, types jsonb) returns void
language plpgsql as $$
declare
    r record;
begin
    for r in
        select t as definition, t ->> 'type' as type, n.key as relation, n.value::integer as node
        from jsonb_array_elements(types) t, jsonb_each(model.relations -> (t ->> 'type')) n
    loop
        perform permissions._fga_add_rules(model, r.definition, r.relation, r.node,
            r.definition -> 'relations' -> r.relation);
        if not r.definition -> 'relations' -> r.relation @? 'strict $.**.this'
            and exists (select from permissions._fga_restrictions(r.definition, r.relation))
        then
            perform permissions._fga_fail(2056,
                '%s#%s has directly_related_user_types, but is not assignable', r.type, r.relation);
        end if;
    end loop;
end
$$;
