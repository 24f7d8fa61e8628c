-- What tuple-core, policy-first and compiled-model have in common. Install identity, this folder, then one of them.
-- The engine supplies add_grant, remove_grant, add_members, remove_member, add_parents, remove_parent, subject_can,
-- subject_accessible, accessible and _define_role, and ends with a call of _finish_install.

-- Raises an error that names the cause and the way out.
create function permissions._refuse(state text, message text, hint text) returns void
language plpgsql
as $$
begin
    raise exception using errcode = state, message = message, hint = hint;
end
$$;

-- Raises an error unless the two arrays of ids can be read as pairs.
create function permissions._require_pairs(lower_ids text[], upper_ids text[]) returns void
language plpgsql
as $$
begin
    if (cardinality(lower_ids) = cardinality(upper_ids)) is not true then
        perform permissions._refuse('invalid_parameter_value', 'the two arrays of ids must have the same length',
            'They are read in pairs: repeat an id for each link that it is part of.');
    end if;
end
$$;

-- The most links that a chain may have in an engine that keeps a closure.
create function permissions._max_depth() returns integer
language sql immutable
return 10;

-- Raises an error if a closure entry shows a cycle, or a chain of too many links.
create function permissions._require_sound_chain(lower_node text, upper_node text, links integer) returns void
language plpgsql
as $$
begin
    if lower_node = upper_node then
        perform permissions._refuse('invalid_recursion', format('cycle: %s would be nested in itself', lower_node),
            'Remove a link of the existing chain first.');
    elsif links > permissions._max_depth() then
        perform permissions._refuse('program_limit_exceeded',
            format('too deep: the chain through %s up to %s would have %s links', lower_node, upper_node, links),
            format('The limit is %s. Flatten the hierarchy.', permissions._max_depth()));
    end if;
end
$$;
