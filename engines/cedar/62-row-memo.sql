-- A policy that checks row by row asks about one caller, action and type hundreds of times in a statement. After a
-- few such calls the engine notes, in transaction-local settings, what they have in common: the caller's lineage, the
-- resources that the caller's rules name, and the programs of the rules that name none. Most rows then need no query.
--
-- The memo is never stale: it is tied to the statement and its snapshot, and unused once the transaction has written.
-- Callers can neither read nor forge it: no view lists custom settings, and the names of these hold a secret.

create table permissions.cedar_memo_secret (secret text not null);
insert into permissions.cedar_memo_secret values (replace(gen_random_uuid()::text, '-', ''));

-- The name of one of the memo's settings. Immutable, so that it is read once for a plan and not once for a row.
create function permissions._cedar_memo(part text) returns text
language plpgsql immutable as $$
begin
    return 'permissions.' || part || '_' || (select secret from permissions.cedar_memo_secret);
end $$;

-- Counts a call that the memo did not serve, and fills the memo at the fourth in a row with the same stamp. Of a
-- caller with so many rules that reading them would cost more than a query, it keeps only the lineage.
create function permissions._cedar_remember(stamp text, principal_key text, action text, type text) returns void
language plpgsql stable as $$
declare
    calls integer := case when current_setting(permissions._cedar_memo('counted'), true) = stamp
        then current_setting(permissions._cedar_memo('calls'))::integer + 1 else 1 end;
    principals text[];
    rules permissions.cedar_rules[];
begin
    if calls > 4 then
        return;
    end if;
    perform set_config(permissions._cedar_memo('counted'), stamp, true),
        set_config(permissions._cedar_memo('calls'), calls::text, true);
    if calls < 4 then
        return;
    end if;
    principals := array(select key from permissions._cedar_lineage(principal_key));
    rules := array(
        select r from permissions._cedar_rules_for(principal_key, principals, action, type || ' ', type || '!') r
        limit 200);
    perform set_config(permissions._cedar_memo('stamp'), stamp, true),
        set_config(permissions._cedar_memo('principals'), principals::text, true),
        set_config(permissions._cedar_memo('holds_rules'), (cardinality(rules) < 200)::text, true);
    if cardinality(rules) < 200 then
        perform set_config(permissions._cedar_memo('named'), concat(string_agg(r.resource, ' ')), true),
            set_config(permissions._cedar_memo('containers'), coalesce(array_agg(r.resource) filter (
                where not r.resource_exact and exists (
                    select from permissions.cedar_entities where parent = r.resource and parent > '' offset 0)),
                '{}')::text, true),
            set_config(permissions._cedar_memo('programs'),
                coalesce(array_agg(r.program) filter (where r.resource = ''), '{}')::text, true)
        from unnest(rules) r;
    end if;
exception when invalid_transaction_state then
    null; -- A parallel query may change no setting, and the error would give the secret away.
end $$;

-- The decision for a row, with a query for its rules but no walk from the caller.
create function permissions._cedar_allows_lineage(principals text[], action text, resource text, resource_attrs jsonb)
returns boolean
language plpgsql stable as $$
declare
    resources text[] := array(select key from permissions._cedar_lineage(resource));
    programs jsonb[] := array(select program from permissions._cedar_rules_in_scope(principals, action, resources, null));
begin
    return permissions._cedar_allows(programs, principals, action, resource, resource_attrs);
end $$;

-- The decision for a row if the memo saves work on it, and otherwise null.
create function permissions._cedar_recall(principal text, action text, resource text, resource_attrs jsonb)
returns boolean
language plpgsql stable as $$
declare
    stamp text := concat_ws(' ', pg_current_snapshot(), date_part('epoch', statement_timestamp()),
        split_part(resource, ' ', 1), octet_length(principal), principal, action);
begin
    if pg_current_xact_id_if_assigned() is not null then
        return null;
    elsif current_setting(permissions._cedar_memo('stamp'), true) is distinct from stamp then
        perform permissions._cedar_remember(stamp, principal, action, split_part(resource, ' ', 1));
        return null;
    elsif current_setting(permissions._cedar_memo('holds_rules')) = 'false' then
        return permissions._cedar_allows_lineage(
            current_setting(permissions._cedar_memo('principals'))::text[], action, resource, resource_attrs);
    elsif strpos(current_setting(permissions._cedar_memo('named')), resource) > 0 then
        return null;
    elsif current_setting(permissions._cedar_memo('containers')) <> '{}' then
        if permissions._cedar_is_in(resource, current_setting(permissions._cedar_memo('containers'))::text[], null) then
            return null;
        end if;
    end if;
    return permissions._cedar_allows(current_setting(permissions._cedar_memo('programs'))::jsonb[],
        current_setting(permissions._cedar_memo('principals'))::text[], action, resource, resource_attrs);
end $$;
