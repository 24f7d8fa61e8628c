-- Whether attributes are only strings, booleans and well-formed entities, and so are canonical as they stand.
create function permissions._cedar_is_plain(attrs jsonb) returns boolean
language sql immutable
return jsonb_typeof(attrs) = 'object' and not attrs @? 'strict $.* ? (!exists(@ ? (
    @.type() == "string" || @.type() == "boolean"
    || (@.__entity.id.type() == "string"
        && @.__entity.type like_regex "^[A-Za-z_][A-Za-z0-9_]*(?:::[A-Za-z_][A-Za-z0-9_]*)*$"
        && !(@.keyvalue().key != "__entity") && !(@.__entity.keyvalue().key ? (@ != "id") != "type")))))';

-- The general case of _cedar_row_attrs.
create function permissions._cedar_read_row_attrs(key text, attrs jsonb) returns jsonb
language plpgsql stable as $$
begin
    return permissions._cedar_fields('attrs', key, attrs, 'invalid_argument', null);
exception when invalid_parameter_value or feature_not_supported or program_limit_exceeded then
    return null;
end $$;

-- The canonical form of the attributes that a row brings for the entity with this key, or null if they are not valid.
create function permissions._cedar_row_attrs(key text, attrs jsonb) returns jsonb
language sql stable
return case when not permissions._cedar_has_schema() and permissions._cedar_is_plain(attrs) then attrs
    else permissions._cedar_read_row_attrs(key, attrs) end;
