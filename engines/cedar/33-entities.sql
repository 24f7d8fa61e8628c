-- Stores an array of entities.
create function permissions._cedar_put_batch(entities jsonb) returns void
language plpgsql as $$
declare
    batch permissions.cedar_entities[];
    children text[];
    parents text[];
begin
    -- Only cedar_put_schema conflicts with this. It must see every entity that was read by the schema before it.
    lock table permissions.cedar_declarations in row share mode;
    batch := permissions._cedar_entity_rows(entities, 'put_entities', 10000);

    -- In key order, so that puts of the same entities queue instead of deadlocking.
    insert into permissions.cedar_entities
    select * from unnest(batch) order by key, ordinal
    on conflict (key, ordinal) do update set parent = excluded.parent, attrs = excluded.attrs, tags = excluded.tags;

    -- A statement of its own, to see the rows of a put that the insert waited for.
    delete from permissions.cedar_entities
    where ctid = any (array(
        select e.ctid
        from (select key, max(ordinal) as last from unnest(batch) group by key) b,
            lateral (select ctid from permissions.cedar_entities where key = b.key and ordinal > b.last offset 0) e));

    select array_agg(key), array_agg(distinct parent) into children, parents
    from unnest(batch) where parent is not null;
    if parents is not null then
        perform permissions._cedar_refuse_cycle(children, parents);
    end if;
end $$;

-- Makes a stored entity a child of this parent alone, without attributes or tags. False if it is left to
-- _cedar_put_batch: it is gone again, or it may be one of the schema's actions.
create function permissions._cedar_move(child text, new_parent text) returns boolean
language plpgsql as $$
begin
    lock table permissions.cedar_declarations in row share mode;
    update permissions.cedar_entities set parent = new_parent, attrs = null, tags = null
    where key = child and ordinal = 0 and child not like '%Action %';
    if not found then
        return false;
    end if;
    delete from permissions.cedar_entities where key = child and ordinal > 0;
    return true;
end $$;

-- Stores entities, each replacing any of its uid whole. Refuses a cycle.
create function permissions.cedar_put_entities(entities jsonb) returns void
language plpgsql as $$
declare
    uid jsonb;
    child text;
    new_parent text;
    under_settled_root boolean;
begin
    -- The commonest put is one entity with one parent. If the entity is new, and the parent a root which nobody is
    -- writing, there is no walk to make. RETURNING looks at the parent after the row is written, as the rule against
    -- cycles requires.
    if entities @? 'strict $ ? (@.size() == 1)[0]
        ? (@.parents.size() == 1 && !(@.keyvalue().key ? (@ != "uid") != "parents"))' then
        uid := entities #> '{0,uid}';
        child := permissions._cedar_json_key(uid);
        uid := entities #> '{0,parents,0}';
        new_parent := permissions._cedar_json_key(uid);
        if octet_length(child || new_parent) <= 1024 then
            insert into permissions.cedar_entities values (child, new_parent, 0) on conflict do nothing
            returning (
                select e.parent is null and e.xmax = 0 from permissions.cedar_entities e
                where e.key = new_parent order by e.ordinal desc limit 1)
            into under_settled_root;
            if under_settled_root then
                return;
            elsif (case when found then true else permissions._cedar_move(child, new_parent) end) then
                perform permissions._cedar_refuse_cycle(array[child], array[new_parent]);
                return;
            end if;
        end if;
    end if;
    perform permissions._cedar_put_batch(entities);
end $$;

-- Removes entities and the edges to their parents, and counts the entities. The schema's actions stay.
create function permissions.cedar_delete_entities(uids jsonb) returns bigint
language plpgsql as $$
declare
    uid jsonb;
    keys text[] := '{}';
begin
    perform permissions._cedar_require_array('uids', uids);
    for uid in select jsonb_array_elements(uids) loop
        keys := keys || coalesce(
            permissions._cedar_json_key(coalesce(uid -> '__entity', uid)),
            permissions._cedar_text_key(coalesce(uid #>> '{}', 'null'), false));
    end loop;
    if permissions._cedar_has_schema() then
        keys := array(select unnest(keys) except select name from permissions.cedar_declarations);
    end if;
    -- Row 0 first, as it is the lock: the next statement then sees all the rows of a put that held it.
    with deleted as (delete from permissions.cedar_entities where key = any (keys) and ordinal = 0 returning key)
    select array(select key from deleted) into keys;
    delete from permissions.cedar_entities where key = any (keys);
    return cardinality(keys);
end $$;

-- Stored entities in the format of a put, by type and id: all, those of a type, or those with these ids.
create function permissions.cedar_read_entities(type text = null, ids text[] = null) returns jsonb
language plpgsql stable as $$
declare
    keys text[];
begin
    if type is null and ids is not null then
        perform permissions._cedar_fail('invalid_argument', permissions._cedar_pair('argument', 'ids'),
            'ids needs a type', 'Pass type as well.');
    elsif type is null then
        keys := array(select key from permissions.cedar_entities where ordinal = 0);
    elsif not permissions._cedar_is_type(type) then
        return '[]';
    elsif ids is null then
        keys := array(
            select key from permissions.cedar_entities where key >= type || ' ' and key < type || '!' and ordinal = 0);
    else
        keys := array(select type || ' ' || unnest(ids));
    end if;
    return to_jsonb(array(
        select jsonb_build_object(
            'uid', permissions._cedar_key_json(e.key),
            'attrs', coalesce(e.attrs, '{}'),
            'tags', coalesce(e.tags, '{}'),
            'parents', array(
                select permissions._cedar_key_json(p.parent) from permissions.cedar_entities p
                where p.key = e.key and p.parent is not null order by p.parent))
        from permissions.cedar_entities e
        where e.key = any (keys) and e.ordinal = 0
        order by e.key));
end $$;

-- Cedar's part of delete_subject. Counts the entity, its edges in both directions and the links with it in a slot.
create function permissions._cedar_delete_subject(subject_type text, subject_id text) returns bigint
language plpgsql as $$
declare
    subject text := subject_type || ' ' || subject_id;
    removed bigint;
    edges bigint;
    links bigint;
begin
    if not permissions._cedar_is_type(subject_type) then
        return 0;
    end if;
    perform from permissions.cedar_entities where key = subject and ordinal = 0 for update;
    with deleted as (delete from permissions.cedar_entities where key = subject returning ordinal, parent)
    select count(*) filter (where ordinal = 0) + count(parent) into removed from deleted;

    with emptied as (
        update permissions.cedar_entities set parent = null
        where parent = subject and parent > '' and ordinal = 0 returning 1
    ), deleted as (
        delete from permissions.cedar_entities where parent = subject and parent > '' and ordinal > 0 returning 1)
    select (select count(*) from emptied) + (select count(*) from deleted) into edges;

    delete from permissions.cedar_rules link
    where subject in (link.principal, link.resource) and (
        select (t.principal is null and link.principal = subject) or (t.resource is null and link.resource = subject)
        from permissions.cedar_rules t where t.revision = link.template_revision);
    get diagnostics links = row_count;
    return removed + edges + links;
end $$;
