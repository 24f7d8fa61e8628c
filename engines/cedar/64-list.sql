-- The stored entities of a type that scopes reach: `named` ones, and the descendants of `containers`.
-- The key '' among the containers stands for a scope that admits any.
create function permissions._cedar_reach(named text[], containers text[], type text) returns text[]
language plpgsql stable as $$
begin
    if '' = any (containers) then
        return array(
            select key from permissions.cedar_entities where key >= type || ' ' and key < type || '!' and ordinal = 0);
    end if;
    return array(
        select key from permissions.cedar_entities where key = any (named) and ordinal = 0
        union
        select key from permissions._cedar_descendants(containers, type));
end $$;

-- The keys of the stored entities of a type that the principal may act on. The permits' scopes give the candidates,
-- and each gets a check of its own only if a condition or a forbid is in play.
create function permissions._cedar_permitted(principal text, action text, type text) returns text[]
language plpgsql stable as $$
#variable_conflict use_variable
declare
    prefix text := type || ' ';
    principals text[] := array(select key from permissions._cedar_lineage(principal));
    named text[];
    containers text[];
    unconditional boolean;
    candidates text[];
begin
    select array_agg(r.resource) filter (where r.program ->> 0 = 'permit' and r.resource ^@ prefix),
        array_agg(r.resource) filter (where r.program ->> 0 = 'permit' and not r.resource_exact),
        bool_and(r.plain)
    into named, containers, unconditional
    from permissions._cedar_rules_for(principal, principals, action, type) r;
    candidates := permissions._cedar_reach(named, containers, type);
    if unconditional then
        return candidates;
    end if;
    return array(
        select c.key
        from unnest(candidates) c (key),
            lateral (select array(select key from permissions._cedar_lineage(c.key)) as resources offset 0) l
        where permissions._cedar_allows(
            array(select r.program
                from permissions._cedar_rules_in_scope(principals, action, l.resources, null) r),
            principals, action, c.key, null));
end $$;

-- The ids of the stored entities of a type for which cedar_is_authorized_current is true.
create function permissions.cedar_list_resources_current(action text, resource_type text) returns setof text
language plpgsql stable as $$
declare
    principal text := permissions._cedar_current_key();
    prefix text := resource_type || ' ';
    cut integer := -length(prefix); -- for right(), which unlike substr() does not scan the whole key
    named text[];
begin
    if principal is null or action is null or prefix is null or resource_type like '% %' then
        return;
    end if;
    action := permissions._cedar_text_key(action, false);
    -- Mostly each rule is a plain permit that reaches one stored entity of the type, or none (''). Any other gives a null.
    named := array_remove(array(
        select reached.key
        from (select array(select key from permissions._cedar_lineage(principal)) as principals offset 0) l, lateral (
            select case
                when not r.plain then null
                when r.resource_exact and r.resource_ordinal = 0 then r.resource
                when not r.resource_exact and (r.resource = '' or exists (
                    select from permissions.cedar_entities where parent = r.resource and parent > '' offset 0)) then null
                when r.resource ^@ prefix and exists (
                    select from permissions.cedar_entities where key = r.resource offset 0) then r.resource
                else ''
            end
            from permissions._cedar_rules_for(principal, l.principals, action, resource_type) r
            offset 0) reached (key)),
        '');
    if array_position(named, null) is null then
        return query select distinct right(unnest(named), cut) collate "C";
    else
        return query select right(unnest(permissions._cedar_permitted(principal, action, resource_type)), cut);
    end if;
end $$;
