-- Sends the client the plan of each statement inside a function, as a notice.
load 'auto_explain';
set local auto_explain.log_nested_statements = on;
set local auto_explain.log_analyze = on;
set local auto_explain.log_timing = off;
set local auto_explain.log_verbose = on;
set local auto_explain.log_format = json;
set local auto_explain.log_level = notice;
set local auto_explain.sample_rate = 1;
set local client_min_messages = notice;
set local log_min_messages = fatal;
