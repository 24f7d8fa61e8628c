-- The first half of reading a model: its version, types, relations and type restrictions.

create function permissions._fga_require_version(model jsonb) returns void
language plpgsql as $$
declare
    v_version text := permissions._fga_json(model, 'object', 'the model') ->> 'schema_version';
begin
    if v_version is null or v_version not in ('1.1', '1.2') then
        perform permissions._fga_fail(case v_version when '1.0' then 2056 else 2000 end,
            'schema_version is %L, and only 1.1 and 1.2 are supported', v_version);
    end if;
end
$$;

-- Makes a node for each relation, and gives {type: {relation: node}}.
create function permissions._fga_define_relations(model_number integer, types jsonb) returns jsonb
language plpgsql as $$
declare
    v_relations jsonb := '{}';
    v_definition jsonb;
    v_type text;
    v_relation text;
    v_nodes jsonb;
    v_node integer;
begin
    if types = '[]' then
        perform permissions._fga_fail(2000, 'type_definitions is empty');
    end if;
    for v_definition in select jsonb_array_elements(types) loop
        v_type := permissions._fga_json(v_definition -> 'type', 'string', 'the "type" of a type definition') #>> '{}';
        if not permissions._fga_is_name(v_type, 254) then
            perform permissions._fga_fail(2047, '%L cannot name a type', v_type);
        elsif v_type in ('self', 'this') then
            perform permissions._fga_fail(2056, 'the type name %L is reserved', v_type);
        elsif v_relations ? v_type then
            perform permissions._fga_fail(2056, 'type %L is defined twice', v_type);
        end if;

        v_nodes := '{}';
        for v_relation in
            select jsonb_object_keys(
                permissions._fga_json(v_definition -> 'relations', 'object',
                    format('"relations" of type %L', v_type), '{}'))
        loop
            if not permissions._fga_is_name(v_relation, 50) then
                perform permissions._fga_fail(2050, '%L cannot name a relation of type %L', v_relation, v_type);
            elsif v_relation in ('self', 'this') then
                perform permissions._fga_fail(2056, 'the relation name %L on type %L is reserved', v_relation, v_type);
            end if;
            insert into permissions._fga_nodes (model, object_type, relation)
            values (model_number, v_type, v_relation)
            returning id into v_node;
            v_nodes := v_nodes || jsonb_build_object(v_relation, v_node);
        end loop;
        v_relations := v_relations || jsonb_build_object(v_type, v_nodes);
    end loop;
    return v_relations;
end
$$;

-- One row for each kind of tuple that a relation admits. `subject_relation` is null unless it is a userset.
create function permissions._fga_restrictions(type_definition jsonb, relation text)
returns table (signature text, form text, subject_type text, subject_relation text, conditions text[])
language sql as $$
    select
        format('%s#%s@%s%s%s', type_definition ->> 'type', relation, r.type, '#' || r.userset,
            case when r.wildcard then ':*' end),
        case when r.wildcard then 'wildcard' when r.userset is null then 'subject' else 'userset' end,
        r.type, r.userset, array_agg(r.condition)
    from
        jsonb_array_elements(permissions._fga_json(
            type_definition #> array['metadata', 'relations', relation, 'directly_related_user_types'], 'array',
            format('directly_related_user_types of %s#%s', type_definition ->> 'type', relation), '[]')) item,
        lateral (values (
            item ->> 'type', nullif(item ->> 'relation', ''), item ->> 'wildcard' is not null,
            coalesce(item ->> 'condition', ''))) r (type, userset, wildcard, condition)
    group by r.type, r.userset, r.wildcard
$$;

-- Registers the kinds of tuple that the model admits, and gives its `restrictions`.
-- `conditions` is {name: definition}.
create function permissions._fga_define_restrictions(types jsonb, relations jsonb, conditions jsonb) returns jsonb
language plpgsql as $$
declare
    v_restrictions jsonb := '{}';
    v_definitions jsonb := conditions || '{"": 0}';
    v_undefined text;
    r record;
begin
    for r in
        select t ->> 'type' as object_type, x.*
        from jsonb_array_elements(types) t, jsonb_object_keys(relations -> (t ->> 'type')) relation,
            permissions._fga_restrictions(t, relation) x
    loop
        v_undefined := (select min(name) from unnest(r.conditions) name where not v_definitions ? name);
        if relations -> r.subject_type is null then
            perform permissions._fga_fail(2056, '%s: type %L is not defined', r.signature, r.subject_type);
        elsif r.subject_relation is not null and r.form = 'wildcard' then
            perform permissions._fga_fail(2056, '%s: a restriction takes a relation or a wildcard, not both',
                r.signature);
        elsif not relations -> r.subject_type ? r.subject_relation then
            perform permissions._fga_fail(2056, '%s: type %L has no relation %L',
                r.signature, r.subject_type, r.subject_relation);
        elsif v_undefined is not null then
            perform permissions._fga_fail(2056, '%s: condition %L is not defined', r.signature, v_undefined);
        end if;

        insert into permissions._fga_kinds (signature, object_type, subject_type)
        values (r.signature, r.object_type, r.subject_type)
        on conflict do nothing;
        v_restrictions := v_restrictions || jsonb_build_object(r.signature, jsonb_build_object(
            'kind', (select k.id from permissions._fga_kinds k where k.signature = r.signature),
            'conditions', (select jsonb_object_agg(name, v_definitions -> name) from unnest(r.conditions) name)));
    end loop;
    return v_restrictions;
end
$$;
