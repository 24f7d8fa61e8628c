-- Raises invalid_entity for the element at this index, counted from 0.
create function permissions._cedar_bad_entity(index integer, problem text) returns void
language plpgsql as $$
begin
    perform permissions._cedar_fail('invalid_entity', 'index=' || index, format('entity %s %s', index, problem),
        'An entity is {"uid": {"type": ..., "id": ...}}, and may have "attrs", "parents" and "tags".');
end $$;

-- Raises invalid_argument unless the value is a JSON array.
create function permissions._cedar_require_array(argument text, value jsonb) returns void
language plpgsql as $$
begin
    perform permissions._cedar_require(argument, value);
    if jsonb_typeof(value) <> 'array' then
        perform permissions._cedar_fail('invalid_argument', permissions._cedar_pair('argument', argument),
            format('%s must be a JSON array', argument), 'Put a single item in brackets too.');
    end if;
end $$;

-- The key of an entity's uid or parent, which may be wrapped in `__entity`.
create function permissions._cedar_entity_key(uid jsonb, index integer) returns text
language plpgsql as $$
declare
    key text := permissions._cedar_json_key(uid);
begin
    if octet_length(key) <= 1024 then
        return key;
    elsif jsonb_typeof(uid -> '__entity') = 'object' then
        return permissions._cedar_entity_key(uid -> '__entity', index);
    end if;
    perform permissions._cedar_limit_key(key);
    perform permissions._cedar_bad_entity(index,
        coalesce('has the malformed uid ' || left(uid::text, 200), 'has no uid'));
end $$;

-- The parents of an entity that may be one of the schema's actions. Those of an action are the schema's, and may be
-- repeated or left out. Files often list an action's further ancestors too.
create function permissions._cedar_declared_groups(action text, given text[], index integer) returns text[]
language plpgsql as $$
declare
    declared text[] := (select groups from permissions.cedar_declarations where name = action);
begin
    if declared is not null and not given <@ array(select key from permissions._cedar_lineage(action)) then
        perform permissions._cedar_bad_entity(index, 'is an action with other groups than the schema gives it');
    end if;
    return coalesce(declared, given);
end $$;

-- The rows of an array of entities, validated. There may be at most `maximum`, a limit of this name.
create function permissions._cedar_entity_rows(entities jsonb, limit_name text, maximum integer)
returns permissions.cedar_entities[]
language plpgsql as $$
declare
    result permissions.cedar_entities[] := '{}';
    entity jsonb;
    key text;
    parent text;
    parents text[];
    attrs jsonb;
    tags jsonb;
begin
    if jsonb_typeof(entities) is distinct from 'array' then
        perform permissions._cedar_require_array('entities', entities);
    elsif jsonb_array_length(entities) > 1 then
        perform permissions._cedar_limit(limit_name, jsonb_array_length(entities), maximum);
        entities := entities || '[]'; -- a value from a table would be decompressed again for each element
    end if;
    for index in 0..jsonb_array_length(entities) - 1 loop
        entity := entities -> index;
        key := permissions._cedar_entity_key(entity -> 'uid', index);
        attrs := null;
        tags := null;
        if entity - '{uid,parents}'::text[] <> '{}' or jsonb_typeof(entity -> 'parents') <> 'array' then
            if entity - '{uid,parents,attrs,tags}'::text[] <> '{}' then
                perform permissions._cedar_bad_entity(index, 'has an unknown key');
            elsif jsonb_typeof(entity -> 'parents') <> 'array' then
                perform permissions._cedar_bad_entity(index, 'has parents that are not an array');
            end if;
            if entity -> 'attrs' <> '{}' then
                attrs := permissions._cedar_fields('attrs', key, entity -> 'attrs', 'invalid_entity', 'index=' || index);
            end if;
            if entity -> 'tags' <> '{}' then
                tags := permissions._cedar_fields('tags', key, entity -> 'tags', 'invalid_entity', 'index=' || index);
            end if;
        end if;
        parents := '{}';
        entity := entity -> 'parents';
        for p in 0..coalesce(jsonb_array_length(entity), 0) - 1 loop
            parent := permissions._cedar_entity_key(entity -> p, index);
            continue when parent = any (parents);
            parents := parents || parent;
        end loop;
        if permissions._cedar_has_schema() and key like '%Action %' then
            parents := permissions._cedar_declared_groups(key, parents, index);
        end if;
        result := result || row(key, parents[1], 0, attrs, tags)::permissions.cedar_entities;
        for p in 2..cardinality(parents) loop
            if p > 32768 then
                perform permissions._cedar_limit('entity_parents', p, 32768);
            end if;
            result := result || row(key, parents[p], p - 1, null, null)::permissions.cedar_entities;
        end loop;
    end loop;
    if jsonb_array_length(entities) > 1 then
        perform permissions._cedar_bad_entity(
            e.index::integer, 'repeats the uid ' || permissions._cedar_key_text(e.key))
        from (select n.*, row_number() over (partition by n.key order by n.index) as occurrence
              from (select r.key, row_number() over () - 1 as index from unnest(result) r where r.ordinal = 0) n) e
        where e.occurrence = 2;
    end if;
    return result;
end $$;

-- The entities of a request as an object by key, each with its attrs, tags and the keys of its parents.
create function permissions._cedar_request_entities(entities jsonb) returns jsonb
language plpgsql strict as $$
begin
    return (
        select jsonb_object_agg(key, entity)
        from (select key, jsonb_build_object(
                  'attrs', coalesce(jsonb_agg(attrs) filter (where attrs is not null) -> 0, '{}'),
                  'tags', coalesce(jsonb_agg(tags) filter (where tags is not null) -> 0, '{}'),
                  'parents', array_remove(array_agg(parent), null)) as entity
              from unnest(permissions._cedar_entity_rows(entities, 'request_entities', 1000))
              group by key) e);
end $$;
