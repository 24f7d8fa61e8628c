-- Whether a rule that names an ancestor of the principal and one of the resource, or any, admits the request.
-- The action's groups are looked up only for an `in` that does not name the action itself.
create function permissions._cedar_admits(
    r permissions.cedar_rules, principal text, action text, resource text, entities jsonb)
returns boolean
language sql stable
return case when r.principal_exact then r.principal = principal else principal like r.principal_pattern end
    and case when r.resource_exact then r.resource = resource else resource like r.resource_pattern end
    and (r.actions is null or action = any (r.actions)
        or (not r.action_exact and permissions._cedar_is_in(action, r.actions, entities)));

-- The policies and links whose scope admits a request, given the lineages of its principal and its resource.
create function permissions._cedar_rules_in_scope(principals text[], action text, resources text[], entities jsonb)
returns setof permissions.cedar_rules
language sql stable as $$
    select * from permissions.cedar_rules r
    where r.resource = any (resources || ''::text) and r.principal = any (principals || ''::text)
        and permissions._cedar_admits(r, principals[1], action, resources[1], entities)
$$;

-- The policies and links whose scope admits this principal and action, and may admit a resource of one type.
-- `principals` is the principal's lineage.
create function permissions._cedar_rules_for(principal_key text, principals text[], action text, type text)
returns setof permissions.cedar_rules
language sql stable as $$
    select * from permissions.cedar_rules r
    where r.principal = any (principals || ''::text) and r.principal >= ''
        and case when r.resource_exact then split_part(r.resource, ' ', 1) else '' end = any (array['', type])
        and case when r.principal_exact then r.principal = principal_key else principal_key like r.principal_pattern end
        and (r.resource_exact or r.resource is not null and type || ' ' like r.resource_pattern)
        and (r.actions is null or action = any (r.actions)
            or (not r.action_exact and r.actions && (select permissions._cedar_request_lineage(action, null))))
$$;

-- Whether these programs, all in scope, allow the request. Fails closed: a forbid that fails denies.
create function permissions._cedar_allows(
    programs jsonb[], principals text[], action text, resource text, resource_attrs jsonb)
returns boolean
language plpgsql stable as $$
declare
    program jsonb;
    allowed boolean := '["permit"]' = any (programs);
begin
    foreach program in array programs loop
        if program ->> 0 = 'forbid' then
            if permissions._cedar_evaluate(program, principals, action, resource, '{}', resource_attrs, null) <> 'false'
            then
                return false;
            end if;
        elsif not allowed then
            allowed :=
                permissions._cedar_evaluate(program, principals, action, resource, '{}', resource_attrs, null) = 'true';
        end if;
    end loop;
    return allowed;
end $$;
