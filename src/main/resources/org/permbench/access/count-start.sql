-- Clears what count-changes.sql adds to.
select set_config('permbench.count', '0', true), set_config('permbench.digest', '0', true),
       set_config('permbench.first', '', true)
