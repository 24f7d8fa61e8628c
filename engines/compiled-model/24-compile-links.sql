-- Rewrites _link_types, and brings the closure into line where a type has become a container or has ceased to be one.
create function permissions._compile_link_types() returns void
language plpgsql
as $$
declare
    were_closed text[] := array(
        select t.lower_type from permissions._link_types t where t.hierarchy = 'parents' and t.closed);
    containers text[] := array(select e.entry from permissions._entries e where e.section = 'parents');
begin
    delete from permissions._link_types;
    insert into permissions._link_types
    select 'members'::permissions._hierarchy, e.entry, e.type, true
    from permissions._entries e
    where e.section = 'members'
    union
    select 'parents', e.type, e.entry, e.type = any (containers)
    from permissions._entries e
    where e.section = 'parents';

    perform permissions._refuse_model(format('some %s is still in a %s', l.lower_type, l.upper_type))
    from (
        select l.hierarchy, l.lower_type, l.upper_type from permissions._links l
        except
        select t.hierarchy, t.lower_type, t.upper_type from permissions._link_types t
    ) l;

    perform permissions._refuse_model(format('%s#%s: "%s" names no ancestor of %1$s', t.type, t.name, t.term))
    from permissions._terms t
    where t.on_ancestor and not exists (
        with recursive above (type) as (
            select l.upper_type from permissions._link_types l where l.hierarchy = 'parents' and l.lower_type = t.type
            union
            select l.upper_type
            from above a
            join permissions._link_types l on l.hierarchy = 'parents' and l.lower_type = a.type
        )
        select from above a where a.type = t.holder_type);

    delete from permissions._closure c where c.hierarchy = 'parents' and c.lower_type <> all (containers);
    perform permissions._close_over(l.hierarchy, l.lower_type, array[l.lower_id], l.upper_type, array[l.upper_id])
    from permissions._links l
    where l.hierarchy = 'parents' and l.lower_type = any (containers) and l.lower_type <> all (were_closed);
end
$$;
