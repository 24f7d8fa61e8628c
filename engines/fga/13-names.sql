-- Reading `type:id`, `type:*` and `type:id#relation`. The planner inlines the SQL functions.

create function permissions._fga_is_name(name text, max_length integer) returns boolean
language sql immutable
return name collate "C" ~ '^[^:#@\s]+$' and length(name) <= max_length;

create function permissions._fga_is_object(object text) returns boolean
language sql immutable
return object collate "C" ~ '^[^:#\s]+:[^:#\s]+$' and length(object) <= 256 and object not like '%:*';

create function permissions._fga_is_subject(subject text) returns boolean
language sql immutable
return subject collate "C" ~ '^[^:#\s]+:[^:#\s]+(?:#[^:#\s]+)?$' and octet_length(subject) <= 512
    and strpos(subject, ':*#') = 0;

create function permissions._fga_type_of(name text) returns text
language sql immutable
return split_part(name, ':', 1);

create function permissions._fga_id_of(name text) returns text
language sql immutable
return split_part(split_part(name, ':', 2), '#', 1);

-- The signature of a well-formed tuple's kind.
create function permissions._fga_signature(subject text, relation text, object text) returns text
language sql immutable
return permissions._fga_type_of(object) || '#' || relation || '@' || permissions._fga_type_of(subject)
    || case
              when strpos(subject, '#') > 0 then '#' || split_part(subject, '#', 2)
              when subject like '%:*' then ':*'
              else ''
          end;

create function permissions._fga_require_object(object text) returns void
language plpgsql as $$
begin
    if permissions._fga_is_object(object) is not true then
        perform permissions._fga_fail(2000, 'object %L is not type:id of at most 256 characters', object);
    end if;
end
$$;

create function permissions._fga_require_subject(subject text) returns void
language plpgsql as $$
begin
    if permissions._fga_is_subject(subject) is not true then
        perform permissions._fga_fail(2000,
            'subject %L is not type:id, type:* or type:id#relation of at most 512 bytes', subject);
    end if;
end
$$;

-- The value, which must be of this JSON type. An absent or null one gives the fallback, if there is one.
create function permissions._fga_json(value jsonb, json_type text, place text, fallback jsonb default null)
returns jsonb
language plpgsql as $$
begin
    value := coalesce(nullif(value, 'null'), fallback);
    if jsonb_typeof(value) is distinct from json_type then
        perform permissions._fga_fail(2000, '%s must be a JSON %s', place, json_type);
    end if;
    return value;
end
$$;
