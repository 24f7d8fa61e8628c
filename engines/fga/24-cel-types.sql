-- CEL's static types: those of parameters, and `null`. A map's type names only its values.

-- All that can be called. A method's name starts with a dot, and its receiver is its first argument.
-- `runtime` is the function, after _fga_cel_, that takes the name and the arguments.
create view permissions._fga_cel_overloads (name, arguments, result, runtime) as
select name, string_to_array(arguments, ' '), result, runtime
from
    (values
        ('< <= > >=', 'int int,uint uint,double double,string string,bool bool,timestamp timestamp,duration duration',
            'bool', 'compare'),
        ('+ - * / %', 'int int', 'int', 'arithmetic'),
        ('+ - * / %', 'uint uint', 'uint', 'arithmetic'),
        ('+ - * /', 'double double', 'double', 'arithmetic'),
        ('+', 'string string', 'string', 'arithmetic'),
        ('+', 'list list', 'list<any>', 'arithmetic'),
        ('+', 'duration timestamp', 'timestamp', 'arithmetic'),
        ('+ -', 'timestamp duration', 'timestamp', 'arithmetic'),
        ('+ -', 'duration duration', 'duration', 'arithmetic'),
        ('-', 'timestamp timestamp', 'duration', 'arithmetic'),
        ('-', 'int', 'int', 'negate'),
        ('-', 'double', 'double', 'negate'),
        ('-', 'duration', 'duration', 'negate'),
        ('!', 'bool', 'bool', 'negate'),
        ('== !=', 'any any', 'bool', 'compare'),
        ('in', 'any list,any map', 'bool', 'contains'),
        ('[]', 'list int,list uint,map any', 'any', 'index'),
        ('size .size', 'string,list,map', 'int', 'size'),
        ('.contains .startsWith .endsWith .matches matches', 'string string', 'bool', 'string_test'),
        ('int', 'int,uint,double,string,timestamp', 'int', 'convert'),
        ('uint', 'int,uint,double,string', 'uint', 'convert'),
        ('double', 'int,uint,double,string', 'double', 'convert'),
        ('string', 'int,uint,double,string,bool,timestamp,duration', 'string', 'convert'),
        ('bool', 'bool,string', 'bool', 'convert'),
        ('timestamp', 'timestamp,string,int', 'timestamp', 'convert'),
        ('duration', 'duration,string', 'duration', 'convert'),
        ('ipaddress', 'string', 'ipaddress', 'convert'),
        ('.in_cidr', 'ipaddress string', 'bool', 'in_cidr'),
        ('.getFullYear .getMonth .getDayOfYear .getDayOfMonth .getDate .getDayOfWeek',
            'timestamp,timestamp string', 'int', 'time_part'),
        ('.getHours .getMinutes .getSeconds .getMilliseconds',
            'timestamp,timestamp string,duration', 'int', 'time_part')
    ) o (names, signatures, result, runtime),
    string_to_table(o.names, ' ') name,
    string_to_table(o.signatures, ',') arguments;

create function permissions._fga_cel_item_type(type text) returns text
language sql immutable
return coalesce(substring(type from '<(.*)>'), 'any');

-- The type that values of both types have, or null if they cannot be the same.
create function permissions._fga_cel_common_type(a text, b text) returns text
language plpgsql immutable as $$
begin
    return case
        when a = b then a
        when a in ('any', 'null') or b in ('any', 'null') then 'any'
        when a like '%<%' and split_part(a, '<', 1) = split_part(b, '<', 1) then split_part(a, '<', 1) || '<'
            || permissions._fga_cel_common_type(permissions._fga_cel_item_type(a), permissions._fga_cel_item_type(b))
                || '>'
    end;
end
$$;

-- SQL for a term that must be a bool.
create function permissions._fga_cel_test(parser permissions._fga_cel_parser, term permissions._fga_cel_term)
returns text
language plpgsql as $$
begin
    if term.type not in ('bool', 'any') then
        perform permissions._fga_cel_refuse(parser, format('expected a bool, found %s', term.type));
    end if;
    return format('permissions._fga_cel_truth(%s)', term.code);
end
$$;

-- An operator, function or method applied to its arguments.
create function permissions._fga_cel_call(
    parser permissions._fga_cel_parser, name text, arguments permissions._fga_cel_term[], next integer)
returns permissions._fga_cel_term
language plpgsql as $$
#variable_conflict use_variable
declare
    v_types text[] := array(select a.type from unnest(arguments) a);
    v_result text;
    v_runtime text;
begin
    if not exists (select from permissions._fga_cel_overloads o where o.name = name) then
        perform permissions._fga_cel_refuse(parser, format('the function %s() is not supported', ltrim(name, '.')));
    end if;
    select case when min(o.result) = max(o.result) then min(o.result) when count(*) > 0 then 'any' end, min(o.runtime)
    into v_result, v_runtime
    from permissions._fga_cel_overloads o
    where o.name = name and cardinality(o.arguments) = cardinality(v_types) and not exists (
        select from unnest(o.arguments, v_types) t (wanted, given)
        where 'any' not in (t.wanted, t.given) and t.wanted <> split_part(t.given, '<', 1));

    -- What the table cannot say: types that depend on each other.
    if name in ('==', '!=') and permissions._fga_cel_common_type(v_types[1], v_types[2]) is null
        or name = 'in' and v_types[2] like 'list<%'
            and permissions._fga_cel_common_type(v_types[1], permissions._fga_cel_item_type(v_types[2])) is null
    then
        v_result := null;
    elsif name = '[]' and v_result is not null then
        v_result := permissions._fga_cel_item_type(v_types[1]);
    elsif v_result = 'list<any>' then
        v_result := permissions._fga_cel_common_type(v_types[1], v_types[2]);
    end if;
    if v_result is null then
        perform permissions._fga_cel_refuse(parser,
            format('%s does not apply to (%s)', ltrim(name, '.'), array_to_string(v_types, ', ')));
    end if;
    return row(
        format('permissions._fga_cel_%s(%L, %s)', v_runtime, ltrim(name, '.'),
            array_to_string(array(select a.code from unnest(arguments) a), ', ')),
        v_result, next, null)::permissions._fga_cel_term;
end
$$;

-- The items of a list or map literal as one SQL array. Among items of mixed types, numbers are doubles.
create function permissions._fga_cel_items(items permissions._fga_cel_term[], out code text, out type text)
language plpgsql as $$
begin
    select case when min(i.type) = max(i.type) then min(i.type) else 'any' end into type from unnest(items) i;
    code := format('array[%s]::jsonb[]', array_to_string(array(
        select case when _fga_cel_items.type = 'any' and i.type in ('int', 'uint')
            then format('permissions._fga_cel_convert(''double'', %s)', i.code) else i.code end
        from unnest(items) i), ', '));
end
$$;
