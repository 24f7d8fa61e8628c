-- Raises the OpenFGA error of this number. The arguments fill the message as format() does.
create function permissions._fga_fail(code integer, message text, variadic arguments text[] default '{}')
returns void
language plpgsql as $$
declare
    v_name text;
    v_hint text;
begin
    select e.name, e.hint into strict v_name, v_hint
    from (values
        (2000, 'validation_error', 'Check the arguments against the model.'),
        (2001, 'authorization_model_not_found', 'fga_read_authorization_models() lists the models.'),
        (2002, 'authorization_model_resolution_too_complex', 'Nest groups and parents fewer than 25 levels deep.'),
        (2003, 'invalid_write_input', 'Pass writes, deletes or both.'),
        (2004, 'cannot_allow_duplicate_tuples_in_one_request', 'Name each tuple once in a call.'),
        (2017, 'write_failed_due_to_invalid_input',
            'Set on_duplicate or on_missing to "ignore". To change a condition, delete the tuple first.'),
        (2020, 'latest_authorization_model_not_found', 'Call fga_write_authorization_model() first.'),
        (2021, 'type_not_found', 'Name a type that the model defines.'),
        (2022, 'relation_not_found', 'Name a relation that the model defines on this type.'),
        (2027, 'invalid_tuple', 'A tuple must match one of its relation''s directly_related_user_types.'),
        (2047, 'type_invalid_pattern', 'Use 1 to 254 characters, without ":", "#", "@" or white space.'),
        (2050, 'relations_invalid_pattern', 'Use 1 to 50 characters, without ":", "#", "@" or white space.'),
        (2053, 'exceeded_entity_limit', 'Send at most 100 tuple keys in a call.'),
        (2056, 'invalid_authorization_model', 'Correct the model and write it again.')
    ) e (number, name, hint)
    where e.number = code;

    raise exception using
        errcode = case code when 2002 then '54001' else '22023' end,
        message = format(message, variadic arguments),
        detail = format('openfga:%s %s', code, v_name),
        hint = v_hint;
end
$$;

-- An answer may follow fewer tuples in a row than this.
create function permissions._fga_depth_limit() returns integer
language sql immutable
return 25;

create function permissions._fga_fail_too_deep() returns void
language sql
return permissions._fga_fail(2002, 'the answer needs %s or more levels of nesting',
    permissions._fga_depth_limit()::text);
