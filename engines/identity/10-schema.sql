-- The schema of every bundled engine. An existing one is refused, as someone else might be able to write to it.
create schema permissions;
grant usage on schema permissions to public;
