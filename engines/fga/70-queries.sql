-- The queries of the API. The compiler writes fga_check_current and fga_list_object_ids_current, and
-- their twins _fga_explicit_check and _fga_explicit_list.

-- Whether the subject has the relation on the object.
create function permissions.fga_check(
    subject text, relation text, object text,
    contextual_tuples jsonb default null, model_id text default null, context jsonb default null)
returns boolean
language plpgsql stable security definer as $$
declare
    v_model permissions._fga_model := permissions._fga_find_model(model_id);
    v_subject permissions._fga_subject := permissions._fga_parse_subject(v_model, subject);
    v_target permissions._fga_nodes;
begin
    perform permissions._fga_require_object(object);
    v_target := permissions._fga_node(v_model, permissions._fga_type_of(object), relation, false);
    return permissions._fga_explicit_check(
        permissions._fga_explicit_request(v_model, contextual_tuples, context), v_subject, v_target, relation, object);
end
$$;

-- Up to 1,000 of the objects on which the subject has the relation, as type:id.
create function permissions.fga_list_objects(
    subject text, type text, relation text,
    contextual_tuples jsonb default null, model_id text default null, context jsonb default null)
returns setof text
language plpgsql stable security definer as $$
declare
    v_model permissions._fga_model := permissions._fga_find_model(model_id);
    v_request permissions._fga_request := permissions._fga_explicit_request(v_model, contextual_tuples, context);
    v_target permissions._fga_nodes := permissions._fga_node(v_model, type, relation, true);
    v_subject permissions._fga_subject := permissions._fga_parse_subject(v_model, subject);
begin
    return query
    select type || ':' || id
    from permissions._fga_explicit_list(v_request, v_subject, v_target, type, relation) id
    limit 1000;
end
$$;

-- Up to 1,000 of the subjects that have the relation on the object and match one of the filters.
create function permissions.fga_list_users(
    object text, relation text, user_filters text[],
    contextual_tuples jsonb default null, model_id text default null, context jsonb default null)
returns setof text
language plpgsql stable security definer as $$
declare
    v_model permissions._fga_model := permissions._fga_find_model(model_id);
    v_request permissions._fga_request := permissions._fga_explicit_request(v_model, contextual_tuples, context);
    v_id text := permissions._fga_id_of(object);
    v_target permissions._fga_nodes;
    v_name text;
    v_filter permissions._fga_subject;
    v_prefix text;
    v_suffix text;
    v_wanted integer := 1000;
    v_count integer;
begin
    if coalesce(cardinality(user_filters), 0) = 0 then
        perform permissions._fga_fail(2000, 'user_filters is empty');
    end if;
    perform permissions._fga_parse_filter(v_model, name) from unnest(user_filters) name;
    perform permissions._fga_require_object(object);
    v_target := permissions._fga_node(v_model, permissions._fga_type_of(object), relation, true);

    for v_name in select distinct unnest(user_filters) loop
        v_filter := permissions._fga_parse_filter(v_model, v_name);
        v_prefix := split_part(v_name, '#', 1) || ':';
        v_suffix := substr(v_name, length(v_prefix));
        if v_target.has_operators then
            return query select v_prefix || id || v_suffix
            from permissions._fga_solved_users(v_request, v_target.id, v_id, v_filter, v_wanted) id;
        else
            return query select v_prefix || id || v_suffix
            from permissions._fga_reached_users(v_request, v_target.id, v_id, v_filter, v_wanted) id;
        end if;
        get diagnostics v_count = row_count;
        v_wanted := v_wanted - v_count;
    end loop;
end
$$;

-- All objects on which the current subject has the relation, as type:id.
create function permissions.fga_list_objects_current(type text, relation text) returns setof text
language plpgsql stable security definer as $$
begin
    return query select type || ':' || id from permissions.fga_list_object_ids_current(type, relation) id;
end
$$;
