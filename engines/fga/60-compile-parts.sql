-- The compiler (files 60 to 63) turns the newest model into PL/pgSQL: a program for each relation and
-- type of subject. This file has the parts that lists and checks share.
--
-- Programs hold only numbers, never a name from the model. They read v_subject_id and keep
--   v_set_12_f  the ids on which the subject has node 12. With _t, the side of a subtraction: a
--               condition that fails counts as true ("hopeful")
--   v_depth     a bound on the levels followed. At the limit, the general evaluator takes over

create function permissions._fga_set_variable(node integer, hopeful boolean) returns text
language sql immutable
return format('v_set_%s_%s', node, hopeful);

create function permissions._fga_cycle(node integer) returns integer[]
language sql stable
return (select n.cycle from permissions._fga_nodes n where n.id = node);

-- A node's rules that can hold for this type of subject, with computed relations replaced by their own rules.
create function permissions._fga_live_rules(of_node integer, of_type text) returns setof permissions._fga_rules
language plpgsql stable as $$
begin
  return query
  with recursive same_object (node) as (
    select of_node
    union
    select i.input from same_object s, permissions._fga_inputs(s.node) i where i.form = 'computed'
  )
  select r.*
  from permissions._fga_rules r
  where r.node = any (array(select s.node from same_object s)) and r.form <> 'computed'
    and (r.subject_type = of_type
      or (select of_type = any (n.subject_types) from permissions._fga_nodes n where n.id = r.source))
  -- Cheapest first, for checks.
  order by array_position('{subject,wildcard,userset,parent}', r.form), r.id;
end
$$;

-- The test that tuple t's condition is admitted and holds.
create function permissions._fga_condition_test(rule permissions._fga_rules, hopeful boolean) returns text
language sql immutable
return case when rule.conditions = '{"": 0}' then 't.verdict = 0' else (
  select format(
    '(t.verdict in (%s) or t.verdict not in (0, %s) and permissions._fga_stored_holds(%s, t.subject_id, t.object_id) %s)',
    string_agg(c.value, ', '), string_agg('-' || c.value, ', '), rule.id,
    case when hopeful then 'is not false' else 'is true' end)
  from jsonb_each_text(rule.conditions) c
) end;

-- A query for the objects of a rule's tuples whose subject id equals `subjects`, a value or any (...).
create function permissions._fga_step_up(rule permissions._fga_rules, subjects text, hopeful boolean) returns text
language sql immutable
return format('select t.object_id from permissions._fga_tuples t where t.kind = %s and t.subject_id = %s and %s',
  rule.kind, case rule.form when 'subject' then 'v_subject_id' when 'wildcard' then '''*''' else subjects end,
  permissions._fga_condition_test(rule, hopeful));

-- A query for the subject ids of a rule's tuples on one object.
create function permissions._fga_step_down(rule permissions._fga_rules, object_id text, hopeful boolean) returns text
language sql immutable
return format('select t.subject_id from permissions._fga_stored_on(%s, %s) t where %s',
  rule.kind, object_id, permissions._fga_condition_test(rule, hopeful));

create function permissions._fga_union_all(queries text[]) returns text
language sql immutable
return coalesce(nullif(array_to_string(queries, E'\n union all '), ''), 'select null::text collate "C" where false');

-- The WITH clause of a walk through a recursion, upward or downward, from rows of (node, id).
-- Its depth is the scale of a zero, as in _fga_deeper.
create function permissions._fga_recursion(
  cycle integer[], of_type text, hopeful boolean, upward boolean, start text)
returns text
language sql stable
return format($sql$
  with recursive walk (node, id, depth) as (
    select s.node, s.id collate "C", 0::numeric from (%s) s (node, id)
    union
    select s.node, s.id, round(w.depth, least(scale(w.depth) + 1, 1000)) from walk w, lateral (%s offset 0) s (node, id)
  )$sql$,
  start,
  (
    select coalesce(string_agg(format('select %s, s.* from (%s) s%s',
      case when upward then member else r.source end,
      case when upward then permissions._fga_step_up(r, 'w.id', hopeful)
        else permissions._fga_step_down(r, 'w.id', hopeful) end,
      case when cardinality(cycle) > 1 then ' where w.node = ' || case when upward then r.source else member end end),
      E'\n union all '), 'select 0, w.id where false')
    from unnest(cycle) member, permissions._fga_live_rules(member, of_type) r
    where r.source = any (cycle)
  ));

-- A statement that runs a walk, and keeps each node's ids in the variable `pattern` names for it.
create function permissions._fga_keep_walk(walk text, cycle integer[], pattern text) returns text
language sql immutable
return (
  select format(E'%s\n select v_depth + 1 + coalesce(max(scale(w.depth)), 0), %s into v_depth, %s from walk w;\n', walk,
    string_agg('array_agg(w.id)' || case when cardinality(cycle) > 1
      then format(' filter (where w.node = %s)', member) else '' end, ', '),
    string_agg(format(pattern, member), ', '))
  from unnest(cycle) member
);
