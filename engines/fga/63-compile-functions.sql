-- Puts the programs into functions. Each holds its own table of programs, so a call that overlaps a
-- model write runs wholly on one model or the other. Replacing a function keeps its privileges.

-- The settings of every function that callers enter by. Plans are made once in a session, perhaps
-- while the tables are empty, and must stay good when they are not.
create function permissions._fga_settings(plans_reads boolean) returns text
language sql immutable
return 'set search_path = pg_catalog, pg_temp set standard_conforming_strings = on'
    || case when plans_reads then
        ' set enable_seqscan = off set enable_sort = off set jit = off set plan_cache_mode = force_generic_plan'
    else '' end;

-- Statements that run the branch which v_branch numbers, if any, found by halving.
create function permissions._fga_branches(branches text[], low integer, high integer) returns text
language plpgsql immutable as $$
declare
    v_middle integer := (low + high) / 2;
begin
    if low >= high then
        return coalesce(branches[low], '');
    end if;
    return format(E'if v_branch <= %s then\n%s\nelse\n%s\nend if;', v_middle,
        permissions._fga_branches(branches, low, v_middle), permissions._fga_branches(branches, v_middle + 1, high));
end
$$;

-- A block that runs the program whose key equals the expression. Without one v_branch is null, fails every test, and
-- so comes to an empty branch after the last.
create function permissions._fga_dispatch(keys text[], programs text[], key_expression text) returns text
language sql stable
return format($code$
    <<compiled>> declare
        v_branch integer := %L::jsonb -> (%s);
        %s
    begin
        %s
    end;$code$,
    (
        select coalesce(jsonb_object_agg(p.key, p.number), '{}')
        from unnest(keys, programs) with ordinality p (key, code, number)
        where p.code is not null
    ),
    key_expression,
    (
        select string_agg(distinct format('%s bytea%s;', v[1], case when v[1] not like 'v\_id\_%' then '[]' end), ' ')
        from regexp_matches(array_to_string(programs, ' '), '\m(v_(?:set|ids?)_\d\w*)', 'g') v
    ),
    permissions._fga_branches(programs, 1, coalesce(cardinality(programs), 0) + 1));

create function permissions._fga_replace(signature text, attributes text, body text) returns void
language plpgsql as $$
begin
    execute format('create or replace function permissions.%s language plpgsql %s as %L', signature, attributes, body);
end
$$;

-- Writes a current-subject function and its twin for the explicit call. Both hold the programs, because
-- passing a list through a second function would copy every row. The last three arguments are RETURN
-- statements: for no subject, and for what the programs leave to the general evaluator.
create function permissions._fga_replace_pair(
    model_number integer, current_signature text, twin_signature text, variables text, dispatch text,
    refuse text, current_answer text, twin_answer text)
returns void
language plpgsql as $$
begin
    perform permissions._fga_replace(current_signature, 'stable security definer ' || permissions._fga_settings(true),
        format($code$
            declare
                v_subject_id text := permissions.current_subject_id();
                v_subject bytea := permissions._fga_pack(v_subject_id);
                v_subject_type text := case when v_subject is not null then permissions.current_subject_type() end;
                %s
            begin
                %s
                if v_subject is null then
                    %s
                end if;
                %s
            end$code$, variables, dispatch, refuse, current_answer));

    -- Programs know one model, plain subjects, and neither a request's tuples nor its context.
    perform permissions._fga_replace(twin_signature, 'stable',
        format($code$
            declare
                v_subject_type text := subject.type;
                v_subject bytea := permissions._fga_pack(subject.id);
                %s
            begin
                if target.model = %L and request.by_object is null and not target.has_conditions then
                    %s
                end if;
                %s
            end$code$, variables, model_number, dispatch, twin_answer));
end
$$;

create function permissions._fga_compile_reads(model_number integer) returns void
language plpgsql as $$
declare
    v_question constant text :=
        'request permissions._fga_request, subject permissions._fga_subject, target permissions._fga_nodes';
    v_keys text[];
    v_checks text[];
    v_lists text[];
begin
    select array_agg(format('%s#%s@%s', n.object_type, n.relation, of_type)),
        array_agg(permissions._fga_check_program(n, of_type)), array_agg(permissions._fga_list_program(n, of_type))
    into v_keys, v_checks, v_lists
    from permissions._fga_nodes n, unnest(n.subject_types) of_type
    where n.model = model_number and n.relation is not null
        and not n.recurs_through_operator and n.height < permissions._fga_depth_limit();

    perform permissions._fga_replace_pair(model_number,
        current_signature => 'fga_check_current(relation text, object text) returns boolean',
        twin_signature => format('_fga_explicit_check(%s, relation text, object text) returns boolean', v_question),
        variables => $code$
            v_object_id text := substr(object, length(permissions._fga_type_of(object)) + 2);
            v_object bytea := permissions._fga_pack(v_object_id);
            v_depth integer;
            v_reached numeric;$code$,
        dispatch => permissions._fga_dispatch(v_keys, v_checks,
            $key$permissions._fga_type_of(object) || '#' || relation || '@' || v_subject_type$key$),
        refuse => 'return false;',
        current_answer => 'return permissions._fga_uncompiled_check(v_subject_type, v_subject_id, relation, object);',
        twin_answer => 'return permissions._fga_general_check(request, subject, target.id, v_object_id);');

    perform permissions._fga_replace_pair(model_number,
        current_signature => 'fga_list_object_ids_current(type text, relation text) returns setof text',
        twin_signature => format('_fga_explicit_list(%s, type text, relation text) returns setof text', v_question),
        variables => 'v_depth integer;',
        dispatch => permissions._fga_dispatch(v_keys, v_lists,
            $key$type || '#' || relation || '@' || v_subject_type$key$),
        refuse => 'return;',
        current_answer => 'return query
            select * from permissions._fga_uncompiled_list(v_subject_type, v_subject_id, type, relation);',
        twin_answer => 'return query select * from permissions._fga_general_list(request, subject, target);');
end
$$;

-- Compiles the newest model, or the lack of one. `conditions` is {name: definition}.
create function permissions._fga_compile(model permissions._fga_model, conditions jsonb) returns void
language plpgsql as $$
begin
    perform permissions._fga_compile_reads(model.number);

    -- The kind of this signature, if it may be written without a condition.
    perform permissions._fga_replace('_fga_unconditioned_kind(signature text) returns integer', 'stable',
        format('begin return %L::jsonb -> signature; end', (
            select jsonb_object_agg(r.key, r.value -> 'kind')
            from jsonb_each(model.restrictions) r
            where r.value -> 'conditions' ? '')));

    -- Evaluates a definition. Those of older models are planned anew on each call.
    perform permissions._fga_replace(
        '_fga_run_condition(arguments jsonb, definition integer) returns boolean', 'stable',
        format($code$
            declare
                v_holds boolean;
            begin
                %s
                execute (select 'select ' || c.compiled from permissions._fga_conditions c where c.id = definition)
                into v_holds using arguments;
                return v_holds;
            end$code$,
            permissions._fga_dispatch(array_agg(c.id::text), array_agg(format('return %s;', c.compiled)),
                'definition::text')))
    from permissions._fga_conditions c
    where c.id in (select d.value::integer from jsonb_each(conditions) d);
end
$$;

do $$ begin perform permissions._fga_compile(null, '{}'); end $$;
