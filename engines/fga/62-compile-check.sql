-- A check program works downward from the object, one small statement a rule, and stops at the first
-- that holds. It leaves the answer in v_found. v_id_3 is one object's id, and v_ids_3 an array of them.
--
-- Recursion is walked from the end that is usually narrow: groups upward from the subject, who is in
-- few of them, and parents downward from the object, which has few.

create function permissions._fga_among(objects text) returns text
language sql immutable
return format(case when objects like 'v\_ids%' then 'any (%s)' else '%s' end, objects);

create function permissions._fga_as_array(objects text) returns text
language sql immutable
return format(case when objects like 'v\_ids%' then '%s' else 'array[%s]' end, objects);

-- Statements that set v_found, which is false before, if a rule with a source holds on any of the objects.
create function permissions._fga_check_rule(
  rule permissions._fga_rules, of_type text, hopeful boolean, objects text, level integer)
returns text
language plpgsql stable as $$
declare
  v_id text := 'v_id_' || level;
  v_ids text := 'v_ids_' || level;
  v_source text := permissions._fga_check_node(
    rule.source, of_type, hopeful, case when rule.other is null then v_ids else v_id end, level + 1);
  v_other text;
begin
  if v_source is null then
    return null;
  elsif rule.other is null then
    return format(E'%1$s := array(%2$s);\n if cardinality(%1$s) > 0 then\n %3$s end if;\n', v_ids,
      case when objects like 'v\_ids%'
        then format('select distinct s.* from unnest(%s) o (id), lateral (%s offset 0) s',
          objects, permissions._fga_step_down(rule, 'o.id', hopeful))
        else permissions._fga_step_down(rule, objects, hopeful)
      end, v_source);
  end if;

  v_other := permissions._fga_check_node(rule.other, of_type, hopeful <> (rule.form = 'but not'), v_id, level + 1);
  return case when v_other is not null then format($code$
    foreach %s in array %s loop
      %s
      continue when not v_found;
      v_found := false;
      %s
      %s
      exit when v_found;
    end loop;
    $code$,
    v_id, permissions._fga_as_array(objects), v_source, v_other,
    case rule.form when 'but not' then 'v_found := not v_found;' end) end;
end
$$;

-- The same for all of a node's rules, but for those that lead into `cycle`. Null if the code grows too
-- long, as it can where many paths lead to the same relations.
create function permissions._fga_check_rules(
  node integer, cycle integer[], of_type text, hopeful boolean, objects text, level integer)
returns text
language plpgsql stable as $$
declare
  v_code text;
  v_rule permissions._fga_rules;
begin
  -- Tuples that name the subject and differ only in kind are found by one scan.
  select coalesce(string_agg(format($code$
    if not v_found then
      perform from permissions._fga_tuples t
      where t.kind in (%s) and t.subject_id = %s and t.object_id = %s and %s;
      v_found := found;
    end if;
    $code$, d.kinds, d.subject, permissions._fga_among(objects), d.test), ''), '')
  into v_code
  from (
    select string_agg(r.kind::text, ', '), case r.form when 'subject' then 'v_subject_id' else '''*''' end,
      permissions._fga_condition_test(r, hopeful)
    from permissions._fga_live_rules(node, of_type) r
    where r.source is null
    group by 2, 3
  ) d (kinds, subject, test);

  for v_rule in select * from permissions._fga_live_rules(node, of_type) r where r.source is not null and r.source <> all (cycle) loop
    v_code := v_code || E'if not v_found then\n'
      || permissions._fga_check_rule(v_rule, of_type, hopeful, objects, level) || E'end if;\n';
    if v_code is null or length(v_code) > 50000 then
      return null;
    end if;
  end loop;
  return v_code;
end
$$;

-- The same for a node, recursive or not.
create function permissions._fga_check_node(node integer, of_type text, hopeful boolean, objects text, level integer)
returns text
language plpgsql stable as $$
declare
  v_cycle integer[] := permissions._fga_cycle(node);
  v_pattern text := 'v_ids_' || level || '_%s';
  v_member integer;
  v_code text;
begin
  if v_cycle = '{}' then
    return permissions._fga_check_rules(node, '{}', of_type, hopeful, objects, level);
  end if;

  if not exists (select from unnest(v_cycle) m, permissions._fga_live_rules(m, of_type) r where r.form = 'parent') then
    v_code := format($code$%s
      select scale(w.depth) into v_levels from walk w where w.node = %s and w.id = %s;
      if found then
        v_found := true;
        v_depth := v_depth + 1 + v_levels;
      end if;
      $code$, permissions._fga_ascent(v_cycle, of_type, hopeful), node, permissions._fga_among(objects));
    return (permissions._fga_stages(v_code, of_type, '{}')).code || v_code;
  end if;

  v_code := permissions._fga_keep_walk(
    permissions._fga_recursion(v_cycle, of_type, hopeful, false,
      format('select %s, unnest(%s)', node, permissions._fga_as_array(objects))),
    v_cycle, v_pattern);
  foreach v_member in array v_cycle loop
    v_code := v_code || format(E'if %s is not null then\n', format(v_pattern, v_member))
      || permissions._fga_check_rules(v_member, v_cycle, of_type, hopeful, format(v_pattern, v_member), level + 1)
      || E'end if;\n';
    exit when v_code is null;
  end loop;
  return v_code;
end
$$;

-- Statements that return whether the subject has the target on v_object_id, unless that lies too deep.
create function permissions._fga_check_program(target permissions._fga_nodes, of_type text) returns text
language sql stable
return permissions._fga_check_node(target.id, of_type, false, 'v_object_id', 1)
  || format(E'if v_depth < %s then\n return v_found;\n end if;', permissions._fga_depth_limit() - target.height);
