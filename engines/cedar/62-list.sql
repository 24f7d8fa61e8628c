-- The stored entities of a type that these scopes reach: `named` ones, and the descendants of `containers`.
-- The key '' among the containers stands for a scope that admits any.
create function permissions._cedar_reach(named text[], containers text[], type text) returns setof text
language plpgsql stable as $$
begin
    if '' = any (containers) then
        return query
        select key from permissions.cedar_entities where key >= type || ' ' and key < type || '!' and ordinal = 0;
    else
        return query
        select key from permissions.cedar_entities where key = any (named) and ordinal = 0
        union
        select key from permissions._cedar_descendants(containers, type);
    end if;
end $$;

-- The ids of the stored entities of a type for which cedar_is_authorized_current is true.
create function permissions.cedar_list_resources_current(action text, resource_type text) returns setof text
language plpgsql stable as $$
#variable_conflict use_variable
declare
    principal text := permissions._cedar_current_key();
    prefix text := resource_type || ' ';
    principals text[];
    named text[];
    containers text[];
    unconditional boolean;
begin
    if principal is null or action is null or resource_type is null or strpos(resource_type, ' ') > 0 then
        return;
    end if;
    action := permissions._cedar_text_key(action, false);
    principals := array(select key from permissions._cedar_lineage(principal));
    select array_agg(r.resource) filter (where r.program ->> 0 = 'permit' and starts_with(r.resource, prefix)),
        array_agg(r.resource) filter (where r.program ->> 0 = 'permit' and not r.resource_exact),
        bool_and(r.program = '["permit"]')
    into named, containers, unconditional
    from permissions._cedar_rules_for(principals, action, null) r
    where (r.resource_type is null or r.resource_type = resource_type)
        and (starts_with(r.resource, prefix) or (not r.resource_exact and r.resource is not null));
    return query
    select substr(c.key, length(prefix) + 1)
    from permissions._cedar_reach(named, containers, resource_type) c(key)
    where unconditional or (
        select permissions._cedar_allows(
            array(select r.program from permissions._cedar_rules_in_scope(principals, action, l.resources, null) r),
            principals, action, c.key, null)
        from (select array(select key from permissions._cedar_lineage(c.key)) as resources offset 0) l);
end $$;
