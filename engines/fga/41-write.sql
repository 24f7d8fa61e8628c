-- Writing and deleting tuples. No write touches any row but its own tuples'.

-- Whether on_duplicate or on_missing says "ignore".
create function permissions._fga_ignores(list jsonb, option text) returns boolean
language plpgsql as $$
declare
    v_choice text := coalesce(nullif(list ->> option, ''), 'error');
begin
    if v_choice not in ('error', 'ignore') then
        perform permissions._fga_fail(2000, '%s is %L, and must be "error" or "ignore"', option, v_choice);
    end if;
    return v_choice = 'ignore';
end
$$;

-- Deletes the tuple of this key, whatever the models say, and tells whether there was one.
create function permissions._fga_delete_key(key jsonb) returns boolean
language plpgsql as $$
declare
    v_signature text := permissions._fga_key_signature(key);
    v_subject_id text := permissions._fga_id_of(key ->> 'user');
    v_object_id text := permissions._fga_id_of(key ->> 'object');
begin
    delete from permissions._fga_tuples t
    where t.kind = (select k.id from permissions._fga_kinds k where k.signature = v_signature)
        and t.packed_subject = permissions._fga_pack(v_subject_id) and t.packed_object = permissions._fga_pack(v_object_id);
    return found;
end
$$;

-- Inserts the tuples made from these keys.
create function permissions._fga_insert(keys jsonb, tuples permissions._fga_tuple[], ignore_duplicates boolean)
returns void
language plpgsql as $$
declare
    v_key text;
begin
    -- In key order, so that two batches with tuples in common do not deadlock. The query finds a key
    -- that was not inserted, and may not be passed over.
    with packed as (
        select n.*, permissions._fga_pack(n.subject_id) as subject, permissions._fga_pack(n.object_id) as object
        from unnest(tuples) with ordinality n
    ), inserted as (
        insert into permissions._fga_tuples as t
        select n.kind, n.verdict, n.subject, n.object, n.condition, n.context
        from packed n order by n.kind, n.subject, n.object
        on conflict do nothing
        returning t.kind, t.packed_subject, t.packed_object
    )
    select permissions._fga_key_text(keys -> (n.ordinality::integer - 1)) into v_key
    from packed n
    where (select count(*) from inserted) < cardinality(tuples)
        and (n.kind, n.subject, n.object) not in (select * from inserted)
        and not (ignore_duplicates and permissions._fga_stored_alike(tuples[n.ordinality]));
    if found then
        perform permissions._fga_fail(2017, 'tuple %L already exists%s', v_key,
            case when ignore_duplicates then ' with another condition' end);
    end if;
end
$$;

-- Whether nothing is stored under this tuple's key with another condition. Volatile, so as to see
-- the row of a transaction that the insert has waited for.
create function permissions._fga_stored_alike(tuple permissions._fga_tuple) returns boolean
language plpgsql volatile set enable_seqscan = off as $$
begin
    return not exists (
        select from permissions._fga_tuples t
        where t.kind = tuple.kind and t.packed_subject = permissions._fga_pack(tuple.subject_id)
            and t.packed_object = permissions._fga_pack(tuple.object_id)
            and (t.condition, t.context) is distinct from (tuple.condition, tuple.context));
end
$$;

-- Applies up to 100 writes and deletes, all or none.
create function permissions.fga_write(writes jsonb default null, deletes jsonb default null, model_id text default null)
returns void
language plpgsql security definer as $$
declare
    v_ignore_duplicates boolean := permissions._fga_ignores(writes, 'on_duplicate');
    v_ignore_missing boolean := permissions._fga_ignores(deletes, 'on_missing');
    v_writes jsonb := permissions._fga_keys(writes, 'writes');
    v_deletes jsonb := permissions._fga_keys(deletes, 'deletes');
    v_restrictions jsonb;
    v_tuples permissions._fga_tuple[];
    v_repeated text;
    v_key jsonb;
begin
    if writes <> 'null' and v_writes = '[]' or deletes <> 'null' and v_deletes = '[]' then
        perform permissions._fga_fail(2000,
            'writes or deletes has no tuple keys; pass null for a side that is not needed');
    elsif v_writes = '[]' and v_deletes = '[]' then
        perform permissions._fga_fail(2003, 'there is nothing to write or delete');
    end if;

    v_restrictions := (permissions._fga_find_model(model_id)).restrictions;
    v_tuples := permissions._fga_tuples_from(v_writes, v_restrictions);
    perform permissions._fga_key_signature(key) from jsonb_array_elements(v_deletes) key;

    select permissions._fga_key_text(key) into v_repeated
    from jsonb_array_elements(v_writes || v_deletes) key
    group by 1 having count(*) > 1;
    if found then
        perform permissions._fga_fail(2004, 'tuple %L appears more than once', v_repeated);
    elsif jsonb_array_length(v_writes) + jsonb_array_length(v_deletes) > 100 then
        perform permissions._fga_fail(2053, 'the call has %s tuple keys',
            jsonb_array_length(v_writes || v_deletes)::text);
    end if;

    for v_key in select key from jsonb_array_elements(v_deletes) key order by permissions._fga_key_text(key) loop
        if not permissions._fga_delete_key(v_key) and not v_ignore_missing then
            perform permissions._fga_fail(2017, 'tuple %L does not exist', permissions._fga_key_text(v_key));
        end if;
    end loop;
    perform permissions._fga_insert(v_writes, v_tuples, v_ignore_duplicates);
end
$$;

-- Writes one tuple without a condition, unless it is there.
create function permissions.fga_write_tuple(subject text, relation text, object text) returns void
language plpgsql security definer as $$
declare
    v_kind integer := permissions._fga_unconditioned_kind(permissions._fga_signature(subject, relation, object));
    v_subject_id text := permissions._fga_id_of(subject);
    v_object_id text := permissions._fga_id_of(object);
begin
    if v_kind is not null and permissions._fga_is_subject(subject) and permissions._fga_is_object(object) then
        insert into permissions._fga_tuples (kind, verdict, packed_subject, packed_object)
        values (v_kind, 0, permissions._fga_pack(v_subject_id), permissions._fga_pack(v_object_id))
        on conflict do nothing;
        if found then
            return;
        elsif permissions._fga_stored_alike(row(v_kind, 0::smallint, v_subject_id, v_object_id, null, null)) then
            return;
        end if;
    end if;
    -- The general path says what is wrong.
    perform permissions.fga_write(jsonb_build_object('on_duplicate', 'ignore', 'tuple_keys',
        jsonb_build_array(jsonb_build_object('user', subject, 'relation', relation, 'object', object))));
end
$$;

-- Deletes one tuple, if it is there.
create function permissions.fga_delete_tuple(subject text, relation text, object text) returns void
language plpgsql security definer as $$
begin
    perform permissions._fga_delete_key(jsonb_build_object('user', subject, 'relation', relation, 'object', object));
end
$$;

-- This engine's part of delete_subject: the tuples that name it as user, in a userset or as object.
create function permissions._fga_delete_subject(subject_type text, subject_id text) returns bigint
language plpgsql as $$
declare
    v_type text := subject_type;
    v_id bytea := permissions._fga_pack(subject_id);
    v_as_subject integer[] := array(select k.id from permissions._fga_kinds k where k.subject_type = v_type);
    v_as_object integer[] := array(select k.id from permissions._fga_kinds k where k.object_type = v_type);
    v_count bigint;
begin
    delete from permissions._fga_tuples t
    where t.packed_subject = v_id and t.kind = any (v_as_subject)
        or permissions._fga_hash(t.kind, t.packed_object) = any (array(
                select permissions._fga_hash(kind, v_id) from unnest(v_as_object) kind))
            and t.packed_object = v_id and t.kind = any (v_as_object);
    get diagnostics v_count = row_count;
    return v_count;
end
$$;
