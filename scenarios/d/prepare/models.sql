-- The three authorization models, in parts. Each model has the relations of the one before it, and more.
create table bench.relations (since integer, type text, name text, rewrite jsonb, assignable jsonb);

insert into bench.relations values
    (1, 'team', 'member', '{"this": {}}', '[{"type": "user"}, {"type": "team", "relation": "member"}]'),
    (1, 'folder', 'viewer', '{"this": {}}', '[{"type": "user"}]'),
    (1, 'document', 'parent', '{"this": {}}', '[{"type": "folder"}]'),
    (1, 'document', 'editor', '{"this": {}}', '[{"type": "user"}]'),
    (1, 'document', 'viewer',
        '{"union": {"child": [
            {"this": {}},
            {"computedUserset": {"relation": "editor"}},
            {"tupleToUserset": {"tupleset": {"relation": "parent"}, "computedUserset": {"relation": "viewer"}}}]}}',
        '[{"type": "user"}, {"type": "team", "relation": "member"}]'),

    (2, 'cteam', 'member', '{"this": {}}',
        '[{"type": "user", "condition": "active"}, {"type": "cteam", "relation": "member", "condition": "active"}]'),
    (2, 'document', 'cviewer',
        '{"union": {"child": [
            {"this": {}},
            {"computedUserset": {"relation": "editor"}},
            {"tupleToUserset": {"tupleset": {"relation": "parent"}, "computedUserset": {"relation": "viewer"}}}]}}',
        '[{"type": "user"}, {"type": "cteam", "relation": "member", "condition": "active"}]'),

    (3, 'document', 'blocked', '{"this": {}}', '[{"type": "user"}]'),
    (3, 'document', 'muted', '{"this": {}}', '[{"type": "user"}]'),
    (3, 'document', 'can_view',
        '{"difference": {
            "base": {"computedUserset": {"relation": "viewer"}},
            "subtract": {"computedUserset": {"relation": "blocked"}}}}',
        '[]'),
    (3, 'document', 'can_view_unmuted',
        '{"difference": {
            "base": {"computedUserset": {"relation": "viewer"}},
            "subtract": {"union": {"child": [
                {"computedUserset": {"relation": "blocked"}}, {"computedUserset": {"relation": "muted"}}]}}}}',
        '[]'),
    (3, 'document', 'can_edit',
        '{"intersection": {"child": [
            {"computedUserset": {"relation": "editor"}}, {"computedUserset": {"relation": "viewer"}}]}}',
        '[]');

-- Model 1, 2 or 3 as OpenFGA's JSON.
create function bench.model(number integer) returns jsonb
language sql stable
as $$
    select jsonb_build_object(
            'schema_version', '1.1', 'type_definitions', '[{"type": "user"}]' || jsonb_agg(definition))
        || case when number = 1 then '{}' else jsonb '{"conditions": {"active": {
            "name": "active",
            "expression": "expires > timestamp(\"2000-01-01T00:00:00Z\")",
            "parameters": {"expires": {"type_name": "TYPE_NAME_TIMESTAMP"}}}}}' end
    from (
        select jsonb_build_object(
            'type', type,
            'relations', jsonb_object_agg(name, rewrite),
            'metadata', jsonb_build_object(
                'relations', jsonb_object_agg(name, jsonb_build_object('directly_related_user_types', assignable))))
        from bench.relations
        where since <= number
        group by type
        order by type
    ) types (definition)
$$;
