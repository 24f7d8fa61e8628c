-- Who is asking. Every check starts here, so both functions are single expressions that the planner inlines. A SET
-- clause would prevent that, and they need none: a RETURN body is bound when it is created, not when it is called.

-- The claim "sub" of request.jwt.claims, else permissions.subject_id, else null. Empty or malformed counts as unset.
create function permissions.current_subject_id() returns text
language sql stable parallel safe
return coalesce(
    case when pg_input_is_valid(nullif(current_setting('request.jwt.claims', true), ''), 'pg_catalog.jsonb')
        then nullif(current_setting('request.jwt.claims', true)::jsonb ->> 'sub', '')
    end,
    nullif(current_setting('permissions.subject_id', true), ''));

-- The setting permissions.subject_type, else 'user'.
create function permissions.current_subject_type() returns text
language sql stable parallel safe
return coalesce(nullif(current_setting('permissions.subject_type', true), ''), 'user');

-- Null, but volatile and never inlined. As an argument's default it keeps the planner from calling a stable function
-- just to estimate its result.
create function permissions._unfolded_null() returns boolean
language plpgsql volatile parallel safe cost 1
as $$
begin
    return null;
end
$$;

grant execute on function
    permissions.current_subject_id, permissions.current_subject_type, permissions._unfolded_null
to public;
