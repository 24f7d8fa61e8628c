-- Whether the caller may do this. `resource_attrs` stands in for all the stored attributes of the resource.
create function permissions.cedar_is_authorized_current(
    action text, resource text, resource_attrs jsonb = null, plan_time_guard boolean = permissions._unfolded_null())
returns boolean
language plpgsql stable as $$
#variable_conflict use_variable
declare
    principal text := permissions._cedar_current_key();
    principals text[];
    programs jsonb[];
    line text;
    recalled boolean;
begin
    if principal is null or action is null then
        return false;
    end if;
    resource := permissions._cedar_text_key(resource, true);
    if resource is null or resource_attrs is not null then
        line := permissions._cedar_line(resource_attrs);
        recalled := permissions._cedar_recall(principal, action, resource, resource_attrs, line);
        if recalled is not null then
            return recalled;
        end if;
        resource_attrs := permissions._cedar_row_attrs(resource, resource_attrs);
        if resource_attrs is null then
            return false;
        end if;
    end if;
    action := permissions._cedar_text_key(action, false);
    -- One walk for both lineages: starting a recursion costs as much as five of its steps.
    with recursive up (key, of_principal) as (
        values (principal collate "C", true), (resource, false)
        union
        select e.parent, up.of_principal
        from up, lateral (
            select parent from permissions.cedar_entities where key = up.key and parent is not null offset 0) e)
    select array(select key from up where of_principal), array(
        select r.program from permissions.cedar_rules r
        where r.resource = any (array(select key from up where not of_principal) || ''::text)
            and r.principal = any (array(select key from up where of_principal) || ''::text)
            and permissions._cedar_admits(r, principal, action, resource, null))
    into principals, programs;
    if programs = '{}' then
        return false;
    elsif programs = '{"[\"permit\"]"}' then
        return true;
    end if;
    return permissions._cedar_allows(programs, principals, action, resource, resource_attrs);
end $$;
