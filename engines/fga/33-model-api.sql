-- Writing, reading and dropping models.

-- 48 bits of time in milliseconds, then 80 random ones, in Crockford's base 32.
create function permissions._fga_ulid(at timestamptz) returns text
language sql
return (
    select string_agg(substr('0123456789ABCDEFGHJKMNPQRSTVWXYZ', 1 + substring(b.bits from i for 5)::integer, 1), ''
        order by i)
    from
        (
            select floor(extract(epoch from at) * 1000)::bigint::bit(50)
                || ('x' || encode(sha256(uuid_send(gen_random_uuid())), 'hex'))::bit(80)
        ) b (bits),
        generate_series(1, 126, 5) i
);

-- The model of this id, or the newest.
create function permissions._fga_find_model(model_id text) returns permissions._fga_model
language plpgsql stable as $$
declare
    v_model permissions._fga_model;
begin
    if model_id is null then
        select m.number, m.relations, m.restrictions into v_model
        from permissions._fga_models m order by m.number desc limit 1;
        if not found then
            perform permissions._fga_fail(2020, 'no authorization model has been written');
        end if;
    else
        select m.number, m.relations, m.restrictions into v_model from permissions._fga_models m where m.id = model_id;
        if not found then
            perform permissions._fga_fail(2001, 'there is no authorization model %L', model_id);
        end if;
    end if;
    return v_model;
end
$$;

-- Validates the model, stores it as the newest, compiles it, and gives its id.
create function permissions.fga_write_authorization_model(model jsonb) returns text
language plpgsql security definer as $$
declare
    v_model permissions._fga_model;
    v_types jsonb;
    v_conditions jsonb;
    v_id text;
begin
    perform permissions._fga_require_version(model);
    v_types := permissions._fga_json(jsonb_strip_nulls(model) -> 'type_definitions', 'array', 'type_definitions');

    -- Model writers take turns, so that the newest model is the one compiled last. No one else waits.
    lock table permissions._fga_models in share row exclusive mode;
    insert into permissions._fga_models (id, created_at, definition)
    values (permissions._fga_ulid(clock_timestamp()), clock_timestamp(), model)
    returning number, id into v_model.number, v_id;

    v_model.relations := permissions._fga_define_relations(v_model.number, v_types);
    select coalesce(jsonb_object_agg(c.key, permissions._fga_define_condition(c.key, c.value)), '{}')
    into v_conditions
    from jsonb_each(permissions._fga_json(model -> 'conditions', 'object', 'conditions', '{}')) c;
    v_model.restrictions := permissions._fga_define_restrictions(v_types, v_model.relations, v_conditions);
    perform permissions._fga_define_rules(v_model, v_types);
    perform permissions._fga_require_sound(v_model.number);
    perform permissions._fga_describe_nodes(v_model.number);

    update permissions._fga_models m
    set relations = v_model.relations, restrictions = v_model.restrictions
    where m.number = v_model.number;
    perform permissions._fga_compile(v_model, v_conditions);
    return v_id;
end
$$;

-- The model as it was written, with its id.
create function permissions.fga_read_authorization_model(model_id text default null) returns jsonb
language plpgsql stable security definer as $$
declare
    v_number integer := (permissions._fga_find_model(model_id)).number;
begin
    return (
        select m.definition || jsonb_build_object('id', m.id) from permissions._fga_models m where m.number = v_number);
end
$$;

-- All models, newest first.
create function permissions.fga_read_authorization_models() returns table (id text, created_at timestamptz)
language sql stable security definer as $$
    select m.id, m.created_at from permissions._fga_models m order by m.number desc
$$;

-- Removes every model and tuple.
create function permissions.fga_delete_store() returns void
language plpgsql security definer as $$
begin
    lock table permissions._fga_models in share row exclusive mode;
    delete from permissions._fga_tuples;
    delete from permissions._fga_kinds;
    delete from permissions._fga_rules;
    delete from permissions._fga_nodes;
    delete from permissions._fga_conditions;
    delete from permissions._fga_models;
    perform permissions._fga_compile(null, '{}');
end
$$;
