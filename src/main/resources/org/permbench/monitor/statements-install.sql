-- One statement, so that a failure leaves nothing. The schema keeps the views away from the suite's own objects.
do $$
begin
  create schema permbench_statistics;
  grant usage on schema permbench_statistics to public;
  create extension pg_stat_statements schema permbench_statistics;
end
$$
