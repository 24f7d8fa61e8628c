-- A schema in Cedar's own syntax, read into Cedar's JSON schema format.

-- Steps over annotations, which say nothing about values.
create function permissions._cedar_skip_annotations(tokens text[], at integer) returns integer
language plpgsql as $$
begin
    while tokens[at] = '@' and tokens[at + 1] ~ '^[A-Za-z_]' loop
        at := at + 2;
        if tokens[at] = '(' then
            perform permissions._cedar_string(tokens, at + 1);
            at := permissions._cedar_expect(tokens, at + 2, ')');
        end if;
    end loop;
    return at;
end $$;

-- This token as the name of an attribute or an action: a string or an identifier.
create function permissions._cedar_schema_name(tokens text[], at integer) returns text
language sql
return case when tokens[at] like '"%'
    then permissions._cedar_string(tokens, at) else permissions._cedar_identifier(tokens, at) end;

-- Reads one item, or a list of them in brackets. An item is a `type`, a `string`, or an `action` with or without its type.
create function permissions._cedar_parse_items(tokens text[], inout at integer, sort text, out node jsonb)
language plpgsql as $$
declare
    bracketed boolean := tokens[at] = '[';
    item jsonb;
begin
    node := '[]';
    at := at + bracketed::integer;
    while not (bracketed and tokens[at] = ']') loop
        if sort = 'type' then
            select * into at, item from permissions._cedar_parse_type(tokens, at);
        elsif sort = 'action' and tokens[at + 1] = '::' then
            select * into at, item from permissions._cedar_parse_uid(tokens, at);
        else
            item := case sort when 'action' then jsonb_build_object('id', permissions._cedar_schema_name(tokens, at))
                else to_jsonb(permissions._cedar_string(tokens, at)) end;
            at := at + 1;
        end if;
        node := node || jsonb_build_array(item);
        exit when not bracketed or tokens[at] <> ',';
        at := at + 1;
    end loop;
    if bracketed then
        at := permissions._cedar_expect(tokens, at, ']');
    end if;
end $$;

-- Reads a record type, a set type or a type's name.
create function permissions._cedar_parse_schema_type(tokens text[], inout at integer, depth integer, out node jsonb)
language plpgsql as $$
declare
    name text;
    item jsonb;
begin
    perform permissions._cedar_limit('schema_depth', depth, 32);
    if tokens[at] = 'Set' and tokens[at + 1] = '<' then
        select * into at, item from permissions._cedar_parse_schema_type(tokens, at + 2, depth + 1);
        at := permissions._cedar_expect(tokens, at, '>');
        node := jsonb_build_object('type', 'Set', 'element', item);
    elsif tokens[at] = '{' then
        node := '{}';
        at := at + 1;
        while tokens[at] <> '}' loop
            at := permissions._cedar_skip_annotations(tokens, at);
            name := permissions._cedar_schema_name(tokens, at);
            at := permissions._cedar_expect(tokens, at + 1 + (tokens[at + 1] = '?')::integer, ':');
            select * into at, item from permissions._cedar_parse_schema_type(tokens, at, depth + 1);
            node := node || jsonb_build_object(name, item);
            exit when tokens[at] <> ',';
            at := at + 1;
        end loop;
        at := permissions._cedar_expect(tokens, at, '}');
        node := jsonb_build_object('type', 'Record', 'attributes', node);
    else
        name := case when tokens[at] = '__cedar' and tokens[at + 1] = '::' then '__cedar::' else '' end;
        select * into at, item from permissions._cedar_parse_type(tokens, at + 2 * (name <> '')::integer);
        node := jsonb_build_object('type', 'EntityOrCommon', 'name', name || (item #>> '{}'));
    end if;
end $$;

-- Reads what follows the names in `entity A, B ...`.
create function permissions._cedar_parse_entity_type(tokens text[], inout at integer, out node jsonb)
language plpgsql as $$
declare
    item jsonb;
begin
    node := '{}';
    if tokens[at] = 'enum' then
        select p.at, jsonb_build_object('enum', p.node) into at, node
        from permissions._cedar_parse_items(tokens, at + 1, 'string') p;
        return;
    elsif tokens[at] = 'in' then
        select * into at, item from permissions._cedar_parse_items(tokens, at + 1, 'type');
        node := jsonb_build_object('memberOfTypes', item);
    end if;
    if tokens[at] in ('=', '{') then
        at := at + (tokens[at] = '=')::integer;
        perform permissions._cedar_expect(tokens, at, '{');
        select * into at, item from permissions._cedar_parse_schema_type(tokens, at, 1);
        node := node || jsonb_build_object('shape', item);
    end if;
    if tokens[at] = 'tags' then
        select * into at, item from permissions._cedar_parse_schema_type(tokens, at + 1, 1);
        node := node || jsonb_build_object('tags', item);
    end if;
end $$;

-- Reads what follows the names in `action a, b ...`.
create function permissions._cedar_parse_action_type(tokens text[], inout at integer, out node jsonb)
language plpgsql as $$
declare
    part text;
    item jsonb;
begin
    node := '{"appliesTo": {}}';
    if tokens[at] = 'in' then
        select * into at, item from permissions._cedar_parse_items(tokens, at + 1, 'action');
        node := node || jsonb_build_object('memberOf', item);
    end if;
    if tokens[at] = 'appliesTo' then
        at := permissions._cedar_expect(tokens, at + 1, '{');
        loop
            part := tokens[at];
            if part not in ('principal', 'resource', 'context') then
                perform permissions._cedar_unexpected(tokens, at, '`principal`, `resource` or `context`');
            end if;
            at := permissions._cedar_expect(tokens, at + 1, ':');
            if part = 'context' then
                select * into at, item from permissions._cedar_parse_schema_type(tokens, at, 1);
            else
                select * into at, item from permissions._cedar_parse_items(tokens, at, 'type');
            end if;
            node := jsonb_set(node, array['appliesTo', case part when 'context' then part else part || 'Types' end], item);
            exit when tokens[at] <> ',';
            at := at + 1;
            exit when tokens[at] = '}';
        end loop;
        at := permissions._cedar_expect(tokens, at, '}');
    end if;
    if tokens[at] = 'attributes' then
        at := permissions._cedar_expect(tokens, permissions._cedar_expect(tokens, at + 1, '{'), '}');
    end if;
end $$;

-- Reads one declaration, and adds what it declares to a namespace.
create function permissions._cedar_parse_declaration(tokens text[], inout at integer, inout namespace jsonb)
language plpgsql as $$
declare
    word text := tokens[at];
    section text := case word
        when 'entity' then 'entityTypes' when 'action' then 'actions' when 'type' then 'commonTypes' end;
    names text[] := '{}';
    name text;
    item jsonb;
begin
    if section is null then
        perform permissions._cedar_unexpected(tokens, at, '`entity`, `action` or `type`');
    end if;
    loop
        name := case word when 'action' then permissions._cedar_schema_name(tokens, at + 1)
            else permissions._cedar_identifier(tokens, at + 1) end;
        if name = any (names) or namespace -> section ? name then
            perform permissions._cedar_syntax_error(tokens, at + 1, format('%s `%s` is declared twice', word, name));
        end if;
        names := names || name;
        at := at + 2;
        exit when word = 'type' or tokens[at] <> ',';
    end loop;
    if word = 'entity' then
        select * into at, item from permissions._cedar_parse_entity_type(tokens, at);
    elsif word = 'action' then
        select * into at, item from permissions._cedar_parse_action_type(tokens, at);
    else
        select * into at, item
        from permissions._cedar_parse_schema_type(tokens, permissions._cedar_expect(tokens, at, '='), 1);
    end if;
    at := permissions._cedar_expect(tokens, at, ';');
    foreach name in array names loop
        namespace := jsonb_set(namespace, array[section, name], item);
    end loop;
end $$;

-- Reads a whole schema.
create function permissions._cedar_parse_schema(source text) returns jsonb
language plpgsql as $$
declare
    empty constant jsonb := '{"commonTypes": {}, "entityTypes": {}, "actions": {}}';
    tokens text[] := permissions._cedar_tokens(source);
    at integer := 1;
    schema jsonb := jsonb_build_object('', empty);
    name jsonb;
    namespace jsonb;
begin
    while tokens[at] <> '' loop
        at := permissions._cedar_skip_annotations(tokens, at);
        if tokens[at] = 'namespace' then
            select * into at, name from permissions._cedar_parse_type(tokens, at + 1);
            if schema ? (name #>> '{}') then
                perform permissions._cedar_syntax_error(tokens, at - 1, format('namespace %s is declared twice', name));
            end if;
            at := permissions._cedar_expect(tokens, at, '{');
            namespace := empty;
            while tokens[at] <> '}' loop
                select * into at, namespace from permissions._cedar_parse_declaration(
                    tokens, permissions._cedar_skip_annotations(tokens, at), namespace);
            end loop;
            at := at + 1;
        else
            name := '""';
            select * into at, namespace from permissions._cedar_parse_declaration(tokens, at, schema -> '');
        end if;
        schema := schema || jsonb_build_object(name #>> '{}', namespace);
    end loop;
    return schema;
end $$;
