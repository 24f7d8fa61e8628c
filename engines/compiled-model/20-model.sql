-- A model maps each type to its definition, in which every key is optional:
--   "members":     [type, ...]                  makes it a group, for members of these types
--   "parents":     [type, ...]                  the containers that it may be in
--   "relations":   {name: [subject type, ...]}  what may be granted on it, and to whom
--   "permissions": {name: [term, ...]}          holds if any term does
--   "vetoes":      {permission: [term, ...]}    unless any of these does
-- A term is a relation or permission of the object itself, or "type#name" for one of any ancestor of that type.

-- Puts a model in force. It is refused if it is malformed, or if stored grants or links would no longer fit it.
create function permissions.apply_model(model jsonb) returns void
language plpgsql
as $$
#variable_conflict use_variable
begin
    perform permissions._lock_graph();
    perform permissions._validate_shape(model);
    update permissions._model set model = model;
    perform permissions._compile_permissions();
    perform permissions._compile_link_types();

    perform permissions._refuse_model(
        format('%s#%s is still granted to a subject of type %s', g.object_type, g.relation, g.subject_type))
    from (
        select g.object_type, g.relation, g.subject_type from permissions._grants g
        except
        select * from permissions._relations
    ) g;
end
$$;

-- A role is a relation of tenant, and a term of its permissions and of the roles that it inherits.
create function permissions._define_role(role text, permissions text[], inherits text[]) returns void
language plpgsql
as $$
begin
    perform permissions._compile_permissions();
end
$$;

-- Raises the error for a model that cannot be put in force.
create function permissions._refuse_model(flaw text) returns void
language sql
return permissions._refuse('invalid_parameter_value', 'model refused: ' || flaw, 'The previous model stays in force.');

-- Raises an error, with the path, for any part of the model that does not have the form above.
create function permissions._validate_shape(model jsonb) returns void
language plpgsql
as $$
declare
    flaw text;
begin
    with recursive part (path, value, expected) as (
        select '{}'::text[], model, 'object'
        union all
        select p.path || e.key, e.value, case
            when cardinality(p.path) = 0 then 'object'
            when cardinality(p.path) = 2 or e.key in ('members', 'parents') then 'array'
            when e.key in ('relations', 'permissions', 'vetoes') then 'object'
        end
        from part p, jsonb_each(case when p.expected = 'object' and jsonb_typeof(p.value) = 'object' then p.value end) e
    )
    select f.flaw into flaw
    from part p, array_to_string('$'::text || p.path, '.') place, lateral (select case
        when p.expected is null then place || ' is not members, parents, relations, permissions or vetoes'
        when jsonb_typeof(p.value) is distinct from p.expected then place || ' must be an ' || p.expected
        when strpos(place, '#') > 0 then place || ' must not contain #'
        when p.expected = 'array' and p.value @? 'strict $[*] ? (@.type() != "string")'
            then place || ' must hold only strings'
    end) f (flaw)
    where f.flaw is not null;
    if found then
        perform permissions._refuse_model(flaw);
    end if;
end
$$;

-- The model as rows: one for each string in it. Members and parents have no name.
create view permissions._entries as
select t.key collate "C" as type, s.key as section, n.key collate "C" as name, entry collate "C" as entry
from permissions._model m, jsonb_each(m.model) t, jsonb_each(t.value) s, lateral (
    select null, s.value where jsonb_typeof(s.value) = 'array'
    union all
    select * from jsonb_each(case when jsonb_typeof(s.value) = 'object' then s.value end)
) n (key, value), jsonb_array_elements_text(n.value) entry;
