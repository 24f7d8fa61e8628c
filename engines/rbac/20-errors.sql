-- Raises an error whose DETAIL is rbac:CODE role='NAME'.
create function permissions._rbac_refuse(state text, code text, role text, message text, hint text) returns void
language plpgsql set search_path = pg_catalog, pg_temp
as $$
begin
    raise exception using
        errcode = state,
        message = message,
        detail = format('rbac:%s role=''%s''', code, replace(role, '''', '''''')),
        hint = hint;
end
$$;

-- Raises unknown_role.
create function permissions._rbac_refuse_unknown(role text) returns void
language sql
return permissions._rbac_refuse(
    '22023', 'unknown_role', role, format('role "%s" does not exist', role), 'Create it with rbac_create_role.');

-- Raises null_argument for the argument of this name.
create function permissions._rbac_refuse_null(argument text) returns void
language plpgsql set search_path = pg_catalog, pg_temp
as $$
begin
    raise exception '% must not be or contain null', argument using
        errcode = 'null_value_not_allowed',
        detail = 'rbac:null_argument argument=' || argument,
        hint = 'Only a scope may be null. For no permissions or no inherited roles, pass an empty array.';
end
$$;

revoke execute on function
    permissions._rbac_refuse, permissions._rbac_refuse_unknown, permissions._rbac_refuse_null
from public;
