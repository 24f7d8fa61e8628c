-- The key that a clause of the scope names: '' if it names none, and null for a slot.
create function permissions._cedar_clause_key(clause jsonb) returns text
language sql immutable
return case
    when clause ? 'slot' or clause -> 'in' ? 'slot' then null
    else coalesce(permissions._cedar_json_key(coalesce(clause -> 'entity', clause #> '{in,entity}')), '')
end;

-- The row of a static policy or a template. `kind` is also the name of the arguments that the errors speak of.
create function permissions._cedar_rule(kind text, id text, source text, source_json jsonb)
returns permissions.cedar_rules
language plpgsql as $$
declare
    rule permissions.cedar_rules;
    est jsonb;
begin
    perform permissions._cedar_require(kind || '_id', id), permissions._cedar_limit('id_bytes', octet_length(id), 1024);
    if (source is null) = (source_json is null) then
        perform permissions._cedar_fail('invalid_argument', permissions._cedar_pair('argument', kind),
            format('give exactly one of %1$s and %1$s_json', kind), format('Pass Cedar text as %s.', kind));
    elsif source is null then
        perform permissions._cedar_unsupported(kind || '_json', format('Pass Cedar text as %s.', kind));
    end if;
    est := permissions._cedar_parse(source);
    rule.id := id;
    rule.kind := kind;
    rule.principal := permissions._cedar_clause_key(est -> 'principal');
    rule.principal_exact := est #>> '{principal,op}' = '==';
    rule.principal_pattern := coalesce(replace(est #>> '{principal,entity_type}', '_', '\_') || ' %', '%');
    rule.resource := permissions._cedar_clause_key(est -> 'resource');
    rule.resource_exact := est #>> '{resource,op}' = '==';
    rule.resource_pattern := coalesce(replace(est #>> '{resource,entity_type}', '_', '\_') || ' %', '%');
    if est #>> '{action,op}' <> 'All' then
        rule.actions := array(
            select permissions._cedar_json_key(uid) from jsonb_path_query(est, '$.action.*[*] ? (exists(@.id))') uid);
    end if;
    rule.action_exact := est #>> '{action,op}' = '==';
    rule.program := permissions._cedar_program(est);
    rule.plain := rule.program = '["permit"]';
    rule.source := source;
    rule.est := est;
    perform permissions._cedar_limit_key(rule.principal), permissions._cedar_limit_key(rule.resource);
    if (rule.principal is null or rule.resource is null) <> (kind = 'template') then
        perform permissions._cedar_fail('invalid_policy',
            permissions._cedar_pair('path', case when rule.resource is null and rule.principal is not null
                then 'resource' else 'principal' end),
            case kind when 'template' then 'a template needs a slot' else 'a static policy cannot have a slot' end,
            'Put text with ?principal or ?resource by cedar_put_template, and other text by cedar_put_policy.');
    end if;
    return rule;
end $$;

-- Raises id_in_use.
create function permissions._cedar_id_in_use(id text) returns void
language plpgsql as $$
begin
    perform permissions._cedar_fail('id_in_use', permissions._cedar_pair('id', id),
        format('the id %L is taken by something of another kind', id),
        'Policies, templates and links share their ids. Choose another, or delete its holder first.');
end $$;

-- Stores a static policy, replacing any of its id.
create function permissions.cedar_put_policy(policy_id text, policy text = null, policy_json jsonb = null) returns void
language plpgsql as $$
declare
    rule permissions.cedar_rules := permissions._cedar_rule('policy', policy_id, policy, policy_json);
begin
    insert into permissions.cedar_rules as stored select rule.*
    on conflict (id) do update
    set (id, kind, principal, principal_exact, principal_pattern, resource, resource_exact, resource_pattern,
        actions, action_exact, plain, program, template_revision, revision, source, est, resource_ordinal)
        = row(excluded.*)
    where stored.kind = 'policy';
    if not found then
        perform permissions._cedar_id_in_use(policy_id);
    end if;
end $$;

-- Removes a static policy or a link.
create function permissions.cedar_delete_policy(policy_id text) returns void
language plpgsql as $$
begin
    perform permissions._cedar_require('policy_id', policy_id);
    delete from permissions.cedar_rules where id = policy_id and kind <> 'template';
    if not found then
        perform permissions._cedar_fail('unknown_policy', permissions._cedar_pair('policy_id', policy_id),
            format('there is no policy or link %L', policy_id), 'cedar_policies() lists them.');
    end if;
end $$;

-- A clause of a template's scope, with this key in its slot if it has one.
create function permissions._cedar_fill(clause jsonb, key text) returns jsonb
language sql stable
return case
    when clause ? 'slot' then clause - 'slot' || jsonb_build_object('entity', permissions._cedar_key_json(key))
    when clause -> 'in' ? 'slot'
        then jsonb_set(clause, '{in}', jsonb_build_object('entity', permissions._cedar_key_json(key)))
    else clause
end;

-- Static policies and links, by id.
create function permissions.cedar_policies()
returns table (policy_id text, effect text, source text, est jsonb, annotations jsonb, template_id text, slots jsonb)
language sql stable as $$
    select r.id, r.program ->> 0, r.source,
        coalesce(r.est, t.est || jsonb_build_object(
            'principal', permissions._cedar_fill(t.est -> 'principal', r.principal),
            'resource', permissions._cedar_fill(t.est -> 'resource', r.resource))),
        coalesce(r.est -> 'annotations', t.est -> 'annotations', '{}'),
        t.id,
        case when r.kind = 'link' then jsonb_strip_nulls(jsonb_build_object(
            '?principal', case when t.principal is null then permissions._cedar_key_json(r.principal) end,
            '?resource', case when t.resource is null then permissions._cedar_key_json(r.resource) end)) end
    from permissions.cedar_rules r
    left join permissions.cedar_rules t on t.revision = r.template_revision
    where r.kind <> 'template'
    order by r.id
$$;
