-- Reading the JSON keys of writes, deletes and contextual tuples.

-- The keys of a bare array or of {"tuple_keys": [...]}.
create function permissions._fga_keys(list jsonb, place text) returns jsonb
language sql
return permissions._fga_json(case jsonb_typeof(list) when 'object' then list -> 'tuple_keys' else list end,
    'array', place || ' (or its tuple_keys)', '[]');

-- A key as OpenFGA prints it, which also identifies it.
create function permissions._fga_key_text(key jsonb) returns text
language sql immutable
return (key ->> 'object') || '#' || (key ->> 'relation') || '@' || (key ->> 'user');

-- The signature of a key, which must be well formed.
create function permissions._fga_key_signature(key jsonb) returns text
language plpgsql as $$
declare
    v_subject text := key ->> 'user';
    v_relation text := key ->> 'relation';
    v_object text := key ->> 'object';
begin
    if permissions._fga_is_subject(v_subject) and permissions._fga_is_object(v_object)
        and permissions._fga_is_name(v_relation, 50)
    then
        return permissions._fga_signature(v_subject, v_relation, v_object);
    end if;
    perform permissions._fga_json(key, 'object', 'a tuple key');
    perform permissions._fga_require_subject(v_subject);
    perform permissions._fga_require_object(v_object);
    perform permissions._fga_fail(2000, '%L cannot name a relation', v_relation);
end
$$;

-- The tuple of a key, which the model's restrictions must admit.
create function permissions._fga_tuple_from(key jsonb, restrictions jsonb) returns permissions._fga_tuple
language plpgsql as $$
declare
    v_signature text := permissions._fga_key_signature(key);
    v_restriction jsonb := restrictions -> v_signature;
    v_name text;
    v_context jsonb;
    v_definition integer;
    v_holds boolean;
    v_verdict smallint := 0;
begin
    if v_restriction is null then
        perform permissions._fga_fail(2027, 'tuple %L: the model does not admit %s',
            permissions._fga_key_text(key), v_signature);
    elsif key ->> 'condition' is null then
        if not v_restriction -> 'conditions' ? '' then
            perform permissions._fga_fail(2000, 'tuple %L needs a condition', permissions._fga_key_text(key));
        end if;
    else
        v_name := key #>> '{condition,name}';
        v_definition := v_restriction -> 'conditions' -> nullif(v_name, '');
        if v_definition is null then
            perform permissions._fga_fail(2000, 'tuple %L: the model does not admit condition %L here',
                permissions._fga_key_text(key), v_name);
        end if;
        v_context := permissions._fga_json(key #> '{condition,context}', 'object', 'the context of a tuple', '{}');
        v_holds := permissions._fga_evaluate(v_definition, v_context, null);
        if not v_holds and permissions._fga_misfit(v_definition, v_context) is not null then
            perform permissions._fga_fail(2000, 'tuple %L: condition %L has no parameter %L that takes this value',
                permissions._fga_key_text(key), v_name, permissions._fga_misfit(v_definition, v_context));
        end if;
        -- CEL has no clock and stored values prevail, so an answer found now is this definition's for good.
        v_verdict := case
            when v_holds is null or v_definition > 32767 then 1
            when v_holds then v_definition
            else -v_definition
        end;
    end if;
    return row((v_restriction -> 'kind')::integer, v_verdict, permissions._fga_id_of(key ->> 'user'),
        permissions._fga_id_of(key ->> 'object'), v_name, v_context)::permissions._fga_tuple;
end
$$;

create function permissions._fga_tuples_from(keys jsonb, restrictions jsonb) returns permissions._fga_tuple[]
language plpgsql as $$
begin
    return array(select permissions._fga_tuple_from(key, restrictions) from jsonb_array_elements(keys) key);
end
$$;
