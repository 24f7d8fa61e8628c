-- The decision, the policies behind it, and those that failed and were skipped.
create function permissions.cedar_is_authorized(
    principal text, action text, resource text, context jsonb = null, entities jsonb = null)
returns jsonb
language plpgsql stable as $$
declare
    principals text[];
    resources text[];
    rule record;
    outcome text;
    permits text[] := '{}';
    forbids text[] := '{}';
    errors jsonb[] := '{}';
begin
    perform permissions._cedar_require('principal', principal), permissions._cedar_require('action', action),
        permissions._cedar_require('resource', resource);
    principal := permissions._cedar_text_key(principal, false);
    action := permissions._cedar_text_key(action, false);
    resource := permissions._cedar_text_key(resource, false);
    context := permissions._cedar_fields('context', action, coalesce(context, '{}'), 'invalid_context', null);
    if context - '__entity' = '{}' and context <> '{}' or context - '__extn' = '{}' and context <> '{}' then
        perform permissions._cedar_fail('invalid_context', null, 'the context must be a record',
            'Give the value a name: {"name": ...}.');
    end if;
    entities := permissions._cedar_request_entities(entities);
    principals := permissions._cedar_request_lineage(principal, entities);
    resources := permissions._cedar_request_lineage(resource, entities);
    for rule in
        select r.id, r.program from (
            select * from permissions._cedar_rules_in_scope(principals, action, resources, entities) offset 0) r
        order by r.id
    loop
        outcome := permissions._cedar_evaluate(rule.program, principals, action, resource, context, null, entities);
        if outcome = 'true' and rule.program ->> 0 = 'permit' then
            permits := permits || rule.id;
        elsif outcome = 'true' then
            forbids := forbids || rule.id;
        elsif outcome <> 'false' then
            errors := errors || jsonb_build_object('policy_id', rule.id, 'message', outcome);
        end if;
    end loop;
    return jsonb_build_object(
        'decision', case when forbids = '{}' and permits <> '{}' then 'allow' else 'deny' end,
        'reasons', case when forbids = '{}' then permits else forbids end,
        'errors', errors);
end $$;
