-- A policy that checks row by row asks about one caller, action and type hundreds of times in a statement. After a
-- few such calls the engine notes, in transaction-local settings, what they have in common: the caller's lineage, the
-- resources that the caller's rules name, the branches of the hierarchy below those, and the programs of the rules
-- that name none. Most rows then need at most one index probe. Where those programs rest on a row's attributes
-- alone, it also notes their verdicts, as rows often share their attributes.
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

-- Verdicts are spread over 16 settings, as each row copies and searches the one that could hold its attributes.
create function permissions._cedar_verdicts(hash integer) returns text
language sql immutable
return permissions._cedar_memo('verdicts') || (hash & 15)::text;

-- Counts a call that the memo did not serve, and fills the memo at the fourth in a row with the same stamp. Of a
-- caller with so many rules or branches that reading them would cost more than a query, it uses only the lineage.
create function permissions._cedar_remember(stamp text, principal_key text, action text, type text) returns void
language plpgsql stable as $$
declare
    calls integer := case when current_setting(permissions._cedar_memo('counted'), true) = stamp
        then current_setting(permissions._cedar_memo('calls'))::integer + 1 else 1 end;
    principals text[];
    rules permissions.cedar_rules[];
    branches text[];
    programs jsonb[];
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
        select r from permissions._cedar_rules_for(principal_key, principals, action, type) r limit 200);
    branches := array(
        select key from permissions._cedar_branches(array(
            select r.resource from unnest(rules) r
            where not r.resource_exact and exists (
                select from permissions.cedar_entities where parent = r.resource and parent > '' offset 0)))
        limit 200);
    programs := array(select r.program from unnest(rules) r where r.resource = '');
    perform set_config(permissions._cedar_memo('stamp'), stamp, true),
        set_config(permissions._cedar_memo('principals'), principals::text, true),
        set_config(permissions._cedar_memo('named'), array(select hashtext(resource) from unnest(rules))::text, true),
        set_config(permissions._cedar_memo('branches'), case
            when cardinality(rules) = 200 or cardinality(branches) = 200 then 'too many'
            when branches = '{}' then ''
            else concat(E'\n', array_to_string(branches, E'\n'), E'\n')
        end, true),
        set_config(permissions._cedar_memo('programs'), programs::text, true),
        -- A step that reads an entity's attribute might read this resource's, so its identity would matter too.
        set_config(permissions._cedar_memo('keeps_verdicts'), (not exists (
            select from unnest(programs) program, jsonb_array_elements(program) step
            where step ->> 0 in ('.', 'has') or step = '["variable", "resource"]'))::text, true);
    perform set_config(permissions._cedar_verdicts(n), '', true) from generate_series(0, 15) n;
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
    resource_attrs := permissions._cedar_row_attrs(resource, resource_attrs);
    return resource_attrs is not null and permissions._cedar_allows(programs, principals, action, resource, resource_attrs);
end $$;

-- Adds a verdict, `t` or `f`, after a row's attributes. A setting holds at most 4 kB of them.
create function permissions._cedar_note_verdict(line text, allowed boolean) returns void
language plpgsql stable as $$
declare
    name text := permissions._cedar_verdicts(hashtext(line));
    verdicts text := concat(current_setting(name), line, allowed);
begin
    if octet_length(verdicts) <= 4096 then
        perform set_config(name, verdicts, true);
    end if;
exception when invalid_transaction_state then
    null; -- As above.
end $$;

-- The decision for a row that only the rules which name no resource can admit.
create function permissions._cedar_allows_anywhere(action text, resource text, resource_attrs jsonb, line text)
returns boolean
language plpgsql stable as $$
declare
    attrs jsonb := permissions._cedar_row_attrs(resource, resource_attrs);
    allowed boolean := attrs is not null and permissions._cedar_allows(
        current_setting(permissions._cedar_memo('programs'))::jsonb[],
        current_setting(permissions._cedar_memo('principals'))::text[], action, resource, attrs);
begin
    if current_setting(permissions._cedar_memo('keeps_verdicts')) = 'true' then
        perform permissions._cedar_note_verdict(line, allowed);
    end if;
    return allowed;
end $$;

-- The decision for a row if the memo saves work on it, and otherwise null.
create function permissions._cedar_recall(principal text, action text, resource text, resource_attrs jsonb)
returns boolean
language plpgsql stable as $$
declare
    stamp text := concat_ws(' ', pg_current_snapshot(), date_part('epoch', statement_timestamp()),
        split_part(resource, ' ', 1), octet_length(principal), principal, action);
    branches text := current_setting(permissions._cedar_memo('branches'), true);
    line text := E'\n' || resource_attrs::text || E'\t'; -- JSON holds neither character as it is
begin
    if pg_current_xact_id_if_assigned() is not null then
        return null;
    elsif current_setting(permissions._cedar_memo('stamp'), true) is distinct from stamp then
        perform permissions._cedar_remember(stamp, principal, action, split_part(resource, ' ', 1));
        return null;
    elsif branches <> '' then
        if branches = 'too many' then
            return permissions._cedar_allows_lineage(
                current_setting(permissions._cedar_memo('principals'))::text[], action, resource, resource_attrs);
        end if;
        -- This test and the next can match by chance, which costs only the full check.
        perform from permissions.cedar_entities where key = resource and strpos(branches, E'\n' || parent || E'\n') > 0;
        if found then
            return null;
        end if;
    end if;
    -- Unlike strpos(), split_part() does not count the characters before a match.
    return case when strpos(current_setting(permissions._cedar_memo('named')), hashtext(resource)::text) = 0 then
        case ascii(split_part(current_setting(permissions._cedar_verdicts(hashtext(line))), line, 2))
            when ascii('t') then true
            when ascii('f') then false
            else permissions._cedar_allows_anywhere(action, resource, resource_attrs, line)
        end
    end;
end $$;
