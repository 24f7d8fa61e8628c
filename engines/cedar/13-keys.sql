-- Conversions between keys and the two outer forms of a uid. The SQL functions are inlined where they are used.

-- Whether this is the name of an entity type, with or without namespaces.
create function permissions._cedar_is_type(type text) returns boolean
language sql immutable
return type collate "C" ~ '^[A-Za-z_]\w*(?:::[A-Za-z_]\w*)*$';

-- The key of `{"type", "id"}`, or null if the JSON is anything else.
create function permissions._cedar_json_key(uid jsonb) returns text
language sql immutable
return case
    when uid @@ 'strict $.id.type() == "string"
        && $.type like_regex "^[A-Za-z_][A-Za-z0-9_]*(::[A-Za-z_][A-Za-z0-9_]*)*$"'
    then (uid ->> 'type') || ' ' || (uid ->> 'id')
end;

-- The key of an entity value that is known to be well formed.
create function permissions._cedar_value_key(value jsonb) returns text
language sql immutable
return (value #>> '{__entity,type}') || ' ' || (value #>> '{__entity,id}');

-- `{"type", "id"}` for a key.
create function permissions._cedar_key_json(key text) returns jsonb
language sql stable
return jsonb_build_object('type', split_part(key, ' ', 1), 'id', substr(key, strpos(key, ' ') + 1));

-- `Type::"id"` for a key.
create function permissions._cedar_key_text(key text) returns text
language sql immutable
return permissions.cedar_uid(split_part(key, ' ', 1), substr(key, strpos(key, ' ') + 1));

-- The general case of _cedar_text_key.
create function permissions._cedar_escaped_key(uid text, lenient boolean) returns text
language plpgsql immutable strict as $$
declare
    type text := split_part(uid, '::"', 1);
    id text;
begin
    if permissions._cedar_is_type(type) and substr(uid, length(type) + 1) like '::"%"' then
        begin
            id := permissions._cedar_unescape(left(substr(uid, length(type) + 4), -1));
        exception when feature_not_supported then
            id := null;
        end;
        if id is not null or lenient then
            return type || ' ' || id;
        end if;
    end if;
    perform permissions._cedar_fail('invalid_uid', permissions._cedar_pair('value', uid),
        format('%L is not an entity uid', uid), 'Write Type::"id". permissions.cedar_uid escapes an id.');
end $$;

-- The key of `Type::"id"`. Anything else raises invalid_uid, but if lenient a malformed id gives null.
create function permissions._cedar_text_key(uid text, lenient boolean) returns text
language sql immutable
return case
    when uid collate "C" ~ '^[A-Za-z_]\w*(?:::[A-Za-z_]\w*)*::"[^"\\]*"$'
    then split_part(uid, '::"', 1) || ' ' || split_part(uid, '"', 2)
    else permissions._cedar_escaped_key(uid, lenient)
end;

-- Raises limit_exceeded for a key so long that two of them would not fit in an index entry.
create function permissions._cedar_limit_key(key text) returns void
language plpgsql as $$
begin
    perform permissions._cedar_limit('uid_bytes', octet_length(key), 1024);
end $$;

-- The caller's key, or null. A space in the type would let it pass for another type, so it is made harmless.
create function permissions._cedar_current_key() returns text
language sql stable
return replace(permissions.current_subject_type(), ' ', '?') || ' ' || permissions.current_subject_id();
