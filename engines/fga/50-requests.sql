-- The general evaluator (files 50 to 54) answers any question on any model: it walks the tuples that
-- matter, and solves the rules over what it found. This file has what a question consists of.

create type permissions._fga_request as (
    -- Contextual tuples as {"kind:id": [tuple]}, under their object's id and under their subject's.
    by_object jsonb,
    by_subject jsonb,
    context jsonb,
    -- A condition that fails is an error, as it is not for the current-subject functions.
    explicit boolean
);

-- A plain subject or wildcard has a type. A userset has a node instead.
create type permissions._fga_subject as (type text, node integer, id text);

create function permissions._fga_explicit_request(model permissions._fga_model, contextual_tuples jsonb, context jsonb)
returns permissions._fga_request
language plpgsql as $$
declare
    v_request permissions._fga_request := row(null, null, null, true);
    v_tuples permissions._fga_tuple[];
begin
    if contextual_tuples is not null then
        v_tuples := permissions._fga_tuples_from(
            permissions._fga_keys(contextual_tuples, 'contextual_tuples'), model.restrictions);
        select jsonb_object_agg(g.key, g.tuples) into v_request.by_object
        from (select t.kind || ':' || t.object_id, jsonb_agg(t) from unnest(v_tuples) t group by 1) g (key, tuples);
        select jsonb_object_agg(g.key, g.tuples) into v_request.by_subject
        from (select t.kind || ':' || t.subject_id, jsonb_agg(t) from unnest(v_tuples) t group by 1) g (key, tuples);
    end if;
    v_request.context := permissions._fga_json(context, 'object', 'context', '{}');
    return v_request;
end
$$;

-- The node of a relation. The explicit lists have error codes of their own for unknown names.
create function permissions._fga_node(model permissions._fga_model, type text, relation text, for_list boolean)
returns permissions._fga_nodes
language plpgsql stable as $$
declare
    v_id integer := model.relations -> type -> relation;
    v_node permissions._fga_nodes;
begin
    if v_id is not null then
        select * into v_node from permissions._fga_nodes n where n.id = v_id;
        return v_node;
    elsif model.relations -> type is null then
        perform permissions._fga_fail(
            case when for_list and permissions._fga_is_name(type, 254) then 2021 else 2000 end,
            'the model has no type %L', type);
    end if;
    perform permissions._fga_fail(case when for_list and permissions._fga_is_name(relation, 50) then 2022 else 2000 end,
        'type %L has no relation %L', type, relation);
end
$$;

create function permissions._fga_parse_subject(model permissions._fga_model, subject text)
returns permissions._fga_subject
language plpgsql stable as $$
declare
    v_type text := permissions._fga_type_of(subject);
begin
    perform permissions._fga_require_subject(subject);
    if strpos(subject, '#') > 0 then
        return row(null, (permissions._fga_node(model, v_type, split_part(subject, '#', 2), false)).id,
            permissions._fga_id_of(subject))::permissions._fga_subject;
    elsif not model.relations ? v_type then
        perform permissions._fga_fail(2000, 'the model has no type %L', v_type);
    end if;
    return row(v_type, null, permissions._fga_id_of(subject))::permissions._fga_subject;
end
$$;

-- The contextual tuples of one kind that by_object or by_subject has for an id. The planner inlines this and the rest.
create function permissions._fga_contextual(by_id jsonb, of_kind integer, id text) returns setof permissions._fga_tuple
language sql stable as $$
    select * from jsonb_populate_recordset(null::permissions._fga_tuple, by_id -> (of_kind || ':' || id))
    where by_id is not null
$$;

-- The stored and contextual tuples of one kind on an object.
create function permissions._fga_tuples_on(request permissions._fga_request, of_kind integer, id text)
returns setof permissions._fga_tuple
language sql stable as $$
    select t.kind, t.verdict, permissions._fga_unpack(t.packed_subject), id collate "C", t.condition, t.context
    from (select permissions._fga_pack(id) offset 0) o (packed),
        lateral (select * from permissions._fga_stored_on(of_kind, o.packed) offset 0) t
    union all
    select * from permissions._fga_contextual(request.by_object, of_kind, id)
$$;

-- The stored and contextual tuples of one kind that name a subject.
create function permissions._fga_tuples_of(request permissions._fga_request, of_kind integer, id text)
returns setof permissions._fga_tuple
language sql stable as $$
    select t.kind, t.verdict, id collate "C", permissions._fga_unpack(t.packed_object), t.condition, t.context
    from permissions._fga_tuples t
    where t.kind = of_kind and t.packed_subject = permissions._fga_pack(id)
    union all
    select * from permissions._fga_contextual(request.by_subject, of_kind, id)
$$;

-- The stored and contextual tuples of one kind that name a subject on an object.
create function permissions._fga_tuples_between(
    request permissions._fga_request, of_kind integer, subject text, object text)
returns setof permissions._fga_tuple
language sql stable as $$
    select t.kind, t.verdict, subject collate "C", object collate "C", t.condition, t.context
    from permissions._fga_tuples t
    where t.kind = of_kind and t.packed_subject = permissions._fga_pack(subject)
        and t.packed_object = permissions._fga_pack(object)
    union all
    select * from permissions._fga_contextual(request.by_subject, of_kind, subject) t where t.object_id = object
$$;
