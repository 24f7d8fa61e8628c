-- The key of an action that another, in this namespace, is a member of.
create function permissions._cedar_action_group(schema jsonb, namespace text, member jsonb, place text) returns text
language plpgsql as $$
declare
    id text := permissions._cedar_schema_part(member -> 'id', 'string', place || '.memberOf.id', null) #>> '{}';
    key text := (
        select permissions._cedar_qualified(home, base) || ' ' || id
        from permissions._cedar_homes(namespace, coalesce(member ->> 'type', 'Action'))
        where base = 'Action' and schema -> home -> 'actions' ? id order by rank limit 1);
begin
    if key is null then
        perform permissions._cedar_bad_schema(place, format('is in the action %L, which is not declared', id));
    end if;
    return key;
end $$;

-- What one entity type or action of a JSON schema declares.
create function permissions._cedar_declaration(schema jsonb, namespace text, section text, name text)
returns permissions.cedar_declarations
language plpgsql as $$
declare
    result permissions.cedar_declarations;
    place text := permissions._cedar_qualified(namespace, name);
    body jsonb := permissions._cedar_schema_part(schema #> array[namespace, section, name], 'object', place, null);
    types jsonb;
begin
    result.name := permissions._cedar_qualified(namespace, case section when 'actions' then 'Action ' else '' end || name);
    if not permissions._cedar_is_type(case section when 'actions' then split_part(result.name, ' ', 1) else place end) then
        perform permissions._cedar_bad_schema(place, 'is not the name of a type');
    elsif body - '{memberOfTypes,shape,tags,enum,memberOf,appliesTo,attributes,annotations}'::text[] <> '{}' then
        perform permissions._cedar_bad_schema(place, 'has an unknown key');
    end if;
    foreach types in array array[body -> 'memberOfTypes', body #> '{appliesTo,principalTypes}',
        body #> '{appliesTo,resourceTypes}']
    loop
        perform permissions._cedar_resolve(schema, namespace, jsonb_build_object('type', 'Entity', 'name', t), place, 1)
        from jsonb_array_elements(permissions._cedar_schema_part(types, 'array', 'a list of types of ' || place, '[]')) t;
    end loop;
    result.fields := permissions._cedar_resolve(schema, namespace,
        coalesce(body -> 'shape', body #> '{appliesTo,context}', '{"type": "Record"}'), place, 1);
    if result.fields ->> 'kind' <> 'record' then
        perform permissions._cedar_bad_schema(place, 'must have a record as its shape or context');
    elsif body ? 'tags' then
        result.tags := permissions._cedar_resolve(schema, namespace, body -> 'tags', place || '.tags', 1);
    elsif section = 'actions' then
        result.groups := array(
            select distinct permissions._cedar_action_group(schema, namespace, member, place)
            from jsonb_array_elements(
                permissions._cedar_schema_part(body -> 'memberOf', 'array', place || '.memberOf', '[]')) member);
    end if;
    return result;
end $$;

-- A schema in either syntax, in the JSON format.
create function permissions._cedar_schema_json(source text) returns jsonb
language plpgsql as $$
declare
    message text;
    detail text;
begin
    source := ltrim(source, U&'\FEFF');
    return case when source ~ '^\s*\{' then source::jsonb else permissions._cedar_parse_schema(source) end;
exception
    when syntax_error then
        get stacked diagnostics message = message_text, detail = pg_exception_detail;
        raise syntax_error using message = message, detail = detail,
            hint = 'A schema reads: entity User in Team { boss: User }; action read in all appliesTo { ... };';
    when invalid_text_representation then
        get stacked diagnostics detail = pg_exception_detail;
        perform permissions._cedar_bad_schema('the text', 'is not valid JSON: ' || detail);
end $$;

-- Replaces the schema, or with null removes it. Its actions become stored entities, and the attributes and tags that
-- are stored already are read again by its types.
create function permissions.cedar_put_schema(schema text) returns void
language plpgsql as $$
declare
    namespaces jsonb := permissions._cedar_schema_json(coalesce(schema, '{}'));
begin
    -- Waits for the puts that have read the old schema. Checks go on.
    lock table permissions.cedar_declarations in exclusive mode;
    with old as (delete from permissions.cedar_declarations returning name, groups)
    delete from permissions.cedar_entities where key = any (array(select name from old where groups is not null));
    execute format('create or replace function permissions._cedar_has_schema() returns boolean'
        ' language sql stable return %s', (schema is not null)::text);

    perform permissions._cedar_bad_schema(format('namespace %L', n.key), 'needs entityTypes and actions')
    from jsonb_each(namespaces) n where not n.value ?& '{entityTypes,actions}';
    insert into permissions.cedar_declarations
    select d.*
    from jsonb_each(namespaces) n, unnest('{entityTypes,actions}'::text[]) section,
        jsonb_object_keys(permissions._cedar_schema_part(n.value -> section, 'object', section, null)) name,
        permissions._cedar_declaration(namespaces, n.key, section, name) d;

    perform permissions._cedar_put_batch(to_jsonb(array(
        select jsonb_build_object('uid', permissions._cedar_key_json(name))
        from permissions.cedar_declarations where groups is not null)));
    with typed as materialized (
        select e.key,
            permissions._cedar_fields('attrs', e.key, coalesce(e.attrs, '{}'), 'invalid_entity', uid) as attrs,
            permissions._cedar_fields('tags', e.key, coalesce(e.tags, '{}'), 'invalid_entity', uid) as tags
        from permissions.cedar_entities e, permissions._cedar_pair('uid', permissions._cedar_key_text(e.key)) uid
        where schema is not null and (e.attrs is not null or e.tags is not null))
    update permissions.cedar_entities e set attrs = nullif(t.attrs, '{}'), tags = nullif(t.tags, '{}')
    from typed t
    where e.key = t.key and e.ordinal = 0 and (coalesce(e.attrs, '{}'), coalesce(e.tags, '{}')) <> (t.attrs, t.tags);
end $$;
