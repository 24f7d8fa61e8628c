-- Check and ListObjects by the general evaluator.

create function permissions._fga_general_check(
    request permissions._fga_request, subject permissions._fga_subject, target integer, on_id text)
returns boolean
language plpgsql stable as $$
declare
    v_links permissions._fga_link[];
    v_failure text;
    v_certain boolean;
begin
    -- To an explicit check a failed condition is in doubt wherever the tuple leads, so it loses its source.
    select
        array_agg(case when request.explicit and l.failure is not null
            then row(l.node, l.id, 'wildcard', null, '*', null, l.failure)::permissions._fga_link else w.link end),
        min(l.failure)
    into v_links, v_failure
    from permissions._fga_walk_down(request, target, on_id, subject) w, lateral (select (w.link).*) l;

    select s.certain into v_certain from permissions._fga_solve(v_links, target, on_id, '{""}') s;
    if not v_certain and request.explicit and v_failure is not null then
        perform permissions._fga_fail(2000, '%s', v_failure);
    end if;
    return coalesce(v_certain, false);
end
$$;

create function permissions._fga_general_list(
    request permissions._fga_request, subject permissions._fga_subject, target permissions._fga_nodes)
returns setof text
language plpgsql stable as $$
declare
    v_links permissions._fga_link[];
    v_failure text;
    v_depth integer;
begin
    select array_agg(w.link), min((w.link).failure), max(w.depth) into v_links, v_failure, v_depth
    from permissions._fga_walk_up(request, target, subject) w;

    if v_failure is not null and request.explicit then
        perform permissions._fga_fail(2000, '%s', v_failure);
    elsif v_failure is null and not target.has_operators and v_depth < permissions._fga_depth_limit() then
        return query select distinct l.id from unnest(v_links) l where l.node = target.id;
    else
        return query select s.object_id from permissions._fga_solve(v_links, target.id, null, '{""}') s where s.certain;
    end if;
end
$$;

-- The node that a current-subject function asks about, or null if the answer is no for want of a model
-- or of a way in for this type of subject.
create function permissions._fga_current_target(subject_type text, type text, relation text)
returns permissions._fga_nodes
language plpgsql stable as $$
declare
    v_target permissions._fga_nodes;
begin
    if exists (select from permissions._fga_models) then
        v_target := permissions._fga_node(permissions._fga_find_model(null), type, relation, false);
    end if;
    return case when subject_type = any (v_target.subject_types) then v_target end;
end
$$;

-- What the compiled functions fall back on.
create function permissions._fga_uncompiled_check(subject_type text, subject_id text, relation text, object text)
returns boolean
language plpgsql stable as $$
declare
    v_target integer;
begin
    perform permissions._fga_require_object(object);
    v_target := (permissions._fga_current_target(subject_type, permissions._fga_type_of(object), relation)).id;
    return v_target is not null and permissions._fga_general_check(
        row(null, null, '{}', false), row(subject_type, null, subject_id), v_target, permissions._fga_id_of(object));
end
$$;

create function permissions._fga_uncompiled_list(subject_type text, subject_id text, type text, relation text)
returns setof text
language plpgsql stable as $$
declare
    v_target permissions._fga_nodes := permissions._fga_current_target(subject_type, type, relation);
begin
    if v_target.id is not null then
        return query
        select * from permissions._fga_general_list(
            row(null, null, '{}', false), row(subject_type, null, subject_id), v_target);
    end if;
end
$$;
