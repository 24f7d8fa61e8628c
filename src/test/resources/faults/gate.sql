-- A test lets the step "struck" finish by setting seconds to 0.
create table gate as select :nap::float8 as seconds;
