-- Defines or replaces a relation. It holds for the subjects of its tuples, whose types are listed in subjects; for
-- whoever has a relation of implied_by on the same object; and for whoever has a relation of from_parent on an object
-- in its relation "parent". It does not hold for whoever has a relation of excluded_by on the same object.
create function permissions.define_relation(
    object_type text,
    relation text,
    subjects text[] = '{}',
    implied_by text[] = '{}',
    from_parent text[] = '{}',
    excluded_by text[] = '{}'
) returns void
language plpgsql
as $$
#variable_conflict use_variable
begin
    perform permissions._lock_graph();
    delete from permissions._rules r where r.object_type = object_type and r.relation = relation and not r.from_role;
    insert into permissions._rules
    select distinct object_type, relation, given.kind, source, false
    from (
        values ('subjects', subjects), ('implied_by', implied_by), ('from_parent', from_parent),
            ('excluded_by', excluded_by)
    ) given (kind, sources), unnest(given.sources) source;
    perform permissions._validate_model();
    perform permissions._derive_hops();
end
$$;

-- A role is a relation of tenant, and implies its permissions and the roles that it inherits.
create function permissions._define_role(role text, permissions text[], inherits text[]) returns void
language plpgsql
as $$
begin
    insert into permissions._rules
    select 'tenant', role, 'subjects', 'user', true
    union
    select 'tenant', implied, 'implied_by', role, true from unnest(permissions || inherits) implied;
    perform permissions._validate_model();
    perform permissions._derive_hops();
end
$$;

-- Each rule that names another relation, with the relations that it may mean.
create view permissions._references as
select r.object_type || '#' || r.relation as referrer, r.kind, r.source, case r.kind
    when 'subjects' then array[r.source]
    when 'from_parent' then array(
        select p.source || '#' || r.source
        from permissions._rules p
        where p.object_type = r.object_type and p.relation = 'parent' and p.kind = 'subjects')
    else array[r.object_type || '#' || r.source]
end as candidates
from permissions._rules r
where r.kind <> 'subjects' or strpos(r.source, '#') > 0;

-- Raises an error unless every reference is to a defined relation without exclusions. Exclusion is then the last step
-- of any answer, and the searches need not know of it.
create function permissions._validate_model() returns void
language plpgsql
as $$
declare
    bad record;
begin
    select * into bad
    from permissions._references f
    where not exists (select from permissions._rules r where r.object_type || '#' || r.relation = any (f.candidates));
    if found then
        perform permissions._refuse('invalid_parameter_value',
            format('%s: "%s" in %s is not defined', bad.referrer, bad.source, bad.kind),
            'Define a relation before those that name it, and "parent" before any from_parent.');
    end if;

    select f.* into bad
    from permissions._references f
    join permissions._rules r on r.object_type || '#' || r.relation = any (f.candidates) and r.kind = 'excluded_by';
    if found then
        perform permissions._refuse('invalid_parameter_value',
            format('%s: "%s" in %s has exclusions, so no rule may name it', bad.referrer, bad.source, bad.kind),
            'Name the relations that it is made of, and repeat the exclusion.');
    end if;
end
$$;
