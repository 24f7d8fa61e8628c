-- A schema's types, with every name resolved. A resolved type has a `kind`, as _cedar_kind gives it, and with that
-- an entity's `name`, a set's `element`, or a record's `attributes`.

-- What the schema says of each entity type, and of each action.
create table permissions.cedar_declarations (
    name text collate "C" primary key, -- a type, or an action's key
    fields jsonb not null,             -- the record type of the attributes, or of the action's context
    tags jsonb,                        -- the type of each tag
    groups text[]                      -- actions only: the keys of those that it is directly in
);

-- Whether there is a schema. cedar_put_schema rewrites this function, so that the answer is part of each plan, and a
-- database without a schema pays nothing for the question. Were it immutable, plans would not follow the change.
create function permissions._cedar_has_schema() returns boolean language sql stable return false;

-- Raises invalid_schema.
create function permissions._cedar_bad_schema(place text, problem text) returns void
language plpgsql as $$
begin
    perform permissions._cedar_fail('invalid_schema', permissions._cedar_pair('path', place),
        format('in the schema, %s %s', place, problem),
        'A schema declares entity types, actions and common types, in Cedar''s syntax or in its JSON format.');
end $$;

-- This part of a JSON schema, which must be of this JSON type. A missing one is `otherwise`, unless that is null too.
create function permissions._cedar_schema_part(part jsonb, json_type text, place text, otherwise jsonb) returns jsonb
language plpgsql as $$
begin
    part := coalesce(nullif(part, 'null'), otherwise);
    if jsonb_typeof(part) is distinct from json_type then
        perform permissions._cedar_bad_schema(place, 'must be a JSON ' || json_type);
    end if;
    return part;
end $$;

-- A name with its namespace.
create function permissions._cedar_qualified(namespace text, name text) returns text
language sql immutable
return case namespace when '' then name else namespace || '::' || name end;

-- Where a name that is used in a namespace may be declared, the nearest place first.
create function permissions._cedar_homes(namespace text, name text) returns table (home text, base text, rank bigint)
language sql immutable as $$
    select home, split_part(name, '::', -1), rank
    from unnest(case when name like '%::%' then array[regexp_replace(name, '::[^:]*$', '')] else array[namespace, ''] end)
        with ordinality as h (home, rank)
$$;

-- Resolves a type of the JSON format that is written in this namespace.
create function permissions._cedar_resolve(schema jsonb, namespace text, type jsonb, place text, depth integer)
returns jsonb
language plpgsql as $$
declare
    form text := permissions._cedar_schema_part(type -> 'type', 'string', place || '.type', null) #>> '{}';
    name text := case when form in ('Entity', 'EntityOrCommon', 'Extension')
        then permissions._cedar_schema_part(type -> 'name', 'string', place || '.name', null) #>> '{}' else form end;
    resolved jsonb;
    candidate record;
begin
    if depth > 32 then
        perform permissions._cedar_bad_schema(place, 'is nested too deeply, or is defined by itself');
    elsif form = 'Set' then
        return jsonb_build_object('kind', 'array',
            'element', permissions._cedar_resolve(schema, namespace, type -> 'element', place, depth + 1));
    elsif form = 'Record' then
        select jsonb_build_object('kind', 'record', 'attributes', coalesce(jsonb_object_agg(
            key, permissions._cedar_resolve(schema, namespace, value, place || '.' || key, depth + 1)), '{}'))
        into resolved
        from jsonb_each(permissions._cedar_schema_part(type -> 'attributes', 'object', place || '.attributes', '{}'));
        perform permissions._cedar_limit('schema_bytes', pg_column_size(resolved), 1048576);
        return resolved;
    end if;
    for candidate in
        select * from permissions._cedar_homes(namespace, name)
        where form not in ('String', 'Long', 'Boolean', 'Extension') order by rank
    loop
        resolved := schema #> array[candidate.home, 'commonTypes', candidate.base];
        if resolved is not null and form <> 'Entity' then
            return permissions._cedar_resolve(schema, candidate.home, resolved, place, depth + 1);
        elsif form like 'Entity%' and (schema -> candidate.home -> 'entityTypes' ? candidate.base
            or candidate.base = 'Action' and schema -> candidate.home -> 'actions' <> '{}') then
            return jsonb_build_object(
                'kind', 'entity', 'name', permissions._cedar_qualified(candidate.home, candidate.base));
        end if;
    end loop;
    resolved := '{"String": "string", "Long": "number", "Bool": "boolean", "Boolean": "boolean", "ipaddr": "ip",
        "decimal": "decimal", "datetime": "datetime", "duration": "duration"}'::jsonb -> replace(name, '__cedar::', '');
    if resolved is null or form = 'Entity' then
        perform permissions._cedar_bad_schema(place, format('names the type %s, which is not declared', name));
    end if;
    return jsonb_build_object('kind', resolved);
end $$;

-- A value from outside as its type reads it: a bare `{type, id}` becomes an entity, and text an extension's value.
-- One that does not fit its type raises the error of this code and context. `place` names it there.
create function permissions._cedar_typed(value jsonb, type jsonb, place text, code text, context text) returns jsonb
language plpgsql stable as $$
declare
    kind text := type ->> 'kind';
    result jsonb := value;
begin
    if kind = 'array' and jsonb_typeof(value) = 'array' then
        return to_jsonb(array(
            select permissions._cedar_typed(item, type -> 'element', place, code, context)
            from jsonb_array_elements(value) item));
    elsif kind = 'record' and jsonb_typeof(value) = 'object' then
        return (
            select coalesce(jsonb_object_agg(f.key, permissions._cedar_typed(
                f.value, coalesce(type -> 'attributes' -> f.key, type -> 'each'), place || '.' || f.key, code, context)), '{}')
            from jsonb_each(_cedar_typed.value) f);
    elsif kind = 'entity' and value ? 'type' then
        result := jsonb_build_object('__entity', value);
    elsif kind in ('ip', 'decimal', 'datetime', 'duration') and (jsonb_typeof(value) = 'string' or value ? 'fn') then
        result := jsonb_build_object('__extn',
            case jsonb_typeof(value) when 'string' then jsonb_build_object('fn', kind, 'arg', value) else value end);
    end if;
    if kind is distinct from permissions._cedar_kind(result) or kind is null
        or type -> 'name' is distinct from result #> '{__entity,type}' then
        perform permissions._cedar_fail(code, context,
            case when kind is null then format('the schema does not declare %s', place)
                else format('the schema makes %s of type %s, and it is %s', place,
                    coalesce(type ->> 'name', replace(replace(kind, 'array', 'set'), 'number', 'long')),
                    left(value::text, 200)) end,
            'Change the value, or the schema that cedar_put_schema was given.');
    end if;
    return result;
end $$;

-- As _cedar_record, by the schema if there is one. `part` is the `attrs` or the `tags` of the entity with this key, or
-- the `context` of the action with it.
create function permissions._cedar_fields(part text, key text, fields jsonb, code text, context text) returns jsonb
language plpgsql stable as $$
declare
    type jsonb;
begin
    if permissions._cedar_has_schema() and jsonb_typeof(fields) = 'object' and fields <> '{}' then
        select case part when 'tags' then jsonb_build_object('kind', 'record', 'each', d.tags) else d.fields end into type
        from permissions.cedar_declarations d
        where d.name = case part when 'context' then key else split_part(key, ' ', 1) end;
        fields := permissions._cedar_typed(fields, coalesce(type, '{"kind": "record"}'),
            permissions._cedar_key_text(key) || '.' || part, code, context);
    end if;
    return permissions._cedar_record(fields, 0, code, context);
end $$;
