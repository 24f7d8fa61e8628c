-- A list program works upward from the subject, a whole set at a time. Each recursion, and each set that
-- a later step starts from, is one statement that fills an array; the last statement returns the answer.
-- No statement joins anything, so there is no join order for the planner to get wrong.

-- A query for the ids on which a node holds, perhaps with repeats. It spells the node's rules out
-- if they are all of these forms, and reads the node's variable otherwise.
create function permissions._fga_set_query(node integer, of_type text, hopeful boolean, forms text[]) returns text
language plpgsql stable as $$
begin
  if permissions._fga_cycle(node) <> '{}'
    or exists (select from permissions._fga_live_rules(node, of_type) r where r.form <> all (forms))
  then
    return null;
  end if;
  return permissions._fga_union_all(array(
    select permissions._fga_rule_query(r, of_type, hopeful) from permissions._fga_live_rules(node, of_type) r));
end
$$;

create function permissions._fga_operand_query(node integer, of_type text, hopeful boolean) returns text
language sql stable
return coalesce(
  permissions._fga_set_query(node, of_type, hopeful, '{subject,wildcard,userset,parent}'),
  format('select unnest(%s) collate "C"', permissions._fga_set_variable(node, hopeful)));

-- A query for the ids on which one rule holds.
create function permissions._fga_rule_query(rule permissions._fga_rules, of_type text, hopeful boolean) returns text
language plpgsql stable as $$
begin
  if rule.other is not null then
    return format(E'((%s)\n %s (%s))',
      permissions._fga_operand_query(rule.source, of_type, hopeful),
      case rule.form when 'and' then 'intersect' else 'except' end,
      permissions._fga_operand_query(rule.other, of_type, hopeful <> (rule.form = 'but not')));
  elsif rule.source is null then
    return permissions._fga_step_up(rule, null, hopeful);
  end if;
  return permissions._fga_step_up(rule, format('any (%s)', coalesce(
    'array(' || permissions._fga_set_query(rule.source, of_type, hopeful, '{subject,wildcard}') || ')',
    permissions._fga_set_variable(rule.source, hopeful))), hopeful);
end
$$;

-- The WITH clause of the walk from the subject up through a recursion.
create function permissions._fga_ascent(cycle integer[], of_type text, hopeful boolean) returns text
language sql stable
return permissions._fga_recursion(cycle, of_type, hopeful, true, (
  select coalesce(string_agg(
    format('select %s, s.* from (%s) s', member, permissions._fga_rule_query(r, of_type, hopeful)),
    E'\n union all '), 'select 0, null::text where false')
  from unnest(cycle) member, permissions._fga_live_rules(member, of_type) r
  where r.source is null or r.source <> all (cycle)));

-- The statements that fill the variables which `statement` reads, apart from those already `filled`.
create function permissions._fga_stages(statement text, of_type text, inout filled text[], out code text)
language plpgsql stable as $$
declare
  v_match text[];
  v_node integer;
  v_hopeful boolean;
  v_cycle integer[];
  v_stage text;
  v_before text;
begin
  code := '';
  for v_match in select regexp_matches(statement, '(v_set_(\d+)_([tf]))', 'g') loop
    continue when v_match[1] = any (filled);
    v_node := v_match[2];
    v_hopeful := v_match[3];
    v_cycle := permissions._fga_cycle(v_node);
    filled := filled || array(select permissions._fga_set_variable(n, v_hopeful) from unnest(v_node || v_cycle) n);
    if v_cycle = '{}' then
      v_stage := format(E'%s := array(%s);\n', v_match[1], permissions._fga_set_query(v_node, of_type, v_hopeful, '{subject,wildcard,userset,parent,and,but not}'));
    else
      v_stage := permissions._fga_keep_walk(
        permissions._fga_ascent(v_cycle, of_type, v_hopeful), v_cycle, 'v_set_%s_' || v_match[3]);
    end if;
    select s.filled, s.code into filled, v_before from permissions._fga_stages(v_stage, of_type, filled) s;
    code := code || v_before || v_stage;
  end loop;
end
$$;

-- Statements that return the ids on which the subject has the target, unless they lie too deep.
create function permissions._fga_list_program(target permissions._fga_nodes, of_type text) returns text
language plpgsql stable as $$
declare
  v_query text;
begin
  if target.cycle <> '{}' then
    v_query := format('select unnest(%s)', permissions._fga_set_variable(target.id, false));
  else
    select format(case when count(*) = 1 and bool_and(r.source is null or r.other is not null)
      then '%s' else 'select distinct * from (%s) s' end,
      permissions._fga_union_all(array_agg(permissions._fga_rule_query(r, of_type, false))))
    into v_query
    from permissions._fga_live_rules(target.id, of_type) r;
  end if;
  return format($code$
    v_depth := %s;
    %s
    if v_depth < %s then
      return query %s;
      return;
    end if;$code$,
    target.height, (permissions._fga_stages(v_query, of_type, '{}')).code, permissions._fga_depth_limit(), v_query);
end
$$;
