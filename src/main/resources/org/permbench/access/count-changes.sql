-- A condition that counts the rows which reach it, as count-rows.sql does, and that none of them meets. An update or a
-- delete with it changes nothing. The server asks the policies first, as these functions are not leakproof.
{filter} and case when {filter} then concat(
  set_config('permbench.count', (current_setting('permbench.count')::bigint + 1)::text, true),
  set_config('permbench.digest', (current_setting('permbench.digest')::bigint + hashtext(row({key})::text))::text, true),
  set_config('permbench.first', least(nullif(current_setting('permbench.first'), ''), {position}), true)) = '' end
