-- What count-changes.sql has counted.
select current_setting('permbench.count')::bigint, current_setting('permbench.digest')::bigint,
       nullif(current_setting('permbench.first'), '')
