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

-- A row's attributes as they stand before their verdict. JSON holds neither of the two characters as it is.
create function permissions._cedar_line(resource_attrs jsonb) returns text
language sql stable
return E'\n' || resource_attrs::text || E'\t';

-- What the calls that share a memo have in common.
create function permissions._cedar_stamp(principal text, action_uid text, resource text) returns text
language sql stable
return concat_ws(' ', pg_current_snapshot(), date_part('epoch', statement_timestamp()),
    split_part(resource, ' ', 1), octet_length(principal), principal, action_uid);

-- Counts a call that the memo did not serve, and fills the memo at the fourth in a row with the same stamp. Of a
-- caller with so many rules or branches that reading them would cost more than a query, it uses only the lineage.
-- It gives null, as it decides nothing.
create function permissions._cedar_remember(principal_key text, action_uid text, resource_key text) returns boolean
language plpgsql stable as $$
declare
    stamp text := permissions._cedar_stamp(principal_key, action_uid, resource_key);
    action text := permissions._cedar_text_key(action_uid, false);
    calls integer := case when current_setting(permissions._cedar_memo('counted'), true) = stamp
        then current_setting(permissions._cedar_memo('calls'))::integer + 1 else 1 end;
    principals text[];
    rules permissions.cedar_rules[];
    branches text[];
    programs jsonb[];
begin
    if calls > 4 then
        return null;
    end if;
    perform set_config(permissions._cedar_memo('counted'), stamp, true),
        set_config(permissions._cedar_memo('calls'), calls::text, true);
    if calls < 4 then
        return null;
    end if;
    principals := array(select key from permissions._cedar_lineage(principal_key));
    rules := array(
        select r from permissions._cedar_rules_for(principal_key, principals, action, split_part(resource_key, ' ', 1)) r
        limit 200);
    branches := array(
        select key from permissions._cedar_branches(array(
            select r.resource from unnest(rules) r
            where not r.resource_exact and exists (
                select from permissions.cedar_entities where parent = r.resource and parent > '' offset 0)))
        limit 200);
    programs := array(select r.program from unnest(rules) r where r.resource = '');
    perform set_config(permissions._cedar_memo('stamp'), stamp, true),
        set_config(permissions._cedar_memo('action'), action, true),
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
    return null;
exception when invalid_transaction_state then
    return null; -- A parallel query may change no setting, and the error would give the secret away.
end $$;

-- The decision for a row, with a query for its rules but no walk from the caller.
create function permissions._cedar_allows_lineage(resource text, resource_attrs jsonb) returns boolean
language plpgsql stable as $$
declare
    principals text[] := current_setting(permissions._cedar_memo('principals'));
    action text := current_setting(permissions._cedar_memo('action'));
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
create function permissions._cedar_allows_anywhere(resource text, resource_attrs jsonb, line text) returns boolean
language plpgsql stable as $$
declare
    attrs jsonb := permissions._cedar_row_attrs(resource, resource_attrs);
    allowed boolean := attrs is not null and permissions._cedar_allows(
        current_setting(permissions._cedar_memo('programs'))::jsonb[],
        current_setting(permissions._cedar_memo('principals'))::text[],
        current_setting(permissions._cedar_memo('action')), resource, attrs);
begin
    if current_setting(permissions._cedar_memo('keeps_verdicts')) = 'true' then
        perform permissions._cedar_note_verdict(line, allowed);
    end if;
    return allowed;
end $$;

-- Whether a row may be below one of the branches. A key that holds a line break can match by chance.
create function permissions._cedar_is_in_branch(resource text) returns boolean
language plpgsql stable as $$
declare
    branches text := current_setting(permissions._cedar_memo('branches'));
begin
    if branches = 'too many' then
        return true;
    end if;
    perform from permissions.cedar_entities where key = resource and strpos(branches, E'\n' || parent || E'\n') > 0;
    return found;
end $$;

-- The decision for a row if the memo saves work on it or it has no key, and otherwise null. `line` is _cedar_line of
-- its attributes. The planner inlines this. Unlike strpos(), split_part() does not count the characters up to a match.
create function permissions._cedar_recall(principal text, action_uid text, resource text, resource_attrs jsonb, line text)
returns boolean
language sql stable
return case
    when resource is null then false
    when pg_current_xact_id_if_assigned() is not null then null
    when current_setting(permissions._cedar_memo('stamp'), true)
        is distinct from permissions._cedar_stamp(principal, action_uid, resource)
        then permissions._cedar_remember(principal, action_uid, resource)
    when strpos(current_setting(permissions._cedar_memo('named')), hashtext(resource)::text) > 0
        or current_setting(permissions._cedar_memo('branches')) <> '' and permissions._cedar_is_in_branch(resource)
        then permissions._cedar_allows_lineage(resource, resource_attrs)
    else case ascii(split_part(current_setting(permissions._cedar_verdicts(hashtext(line))), line, 2))
        when ascii('t') then true
        when ascii('f') then false
        else permissions._cedar_allows_anywhere(resource, resource_attrs, line)
    end
end;
