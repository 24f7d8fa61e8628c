-- Stands in for pg_graphql. Every query gets an error as its answer.
create schema if not exists graphql;
create schema if not exists graphql_public;
grant usage on schema graphql, graphql_public to public;

create function graphql.resolve(
    query text, variables jsonb default '{}', "operationName" text default null, extensions jsonb default null)
returns jsonb
language sql
as $$ select '{"errors": [{"message": "pg_graphql is a stand-in here"}]}'::jsonb $$;

create or replace function graphql_public.graphql(
    "operationName" text default null, query text default null,
    variables jsonb default null, extensions jsonb default null)
returns jsonb
language sql
as $$ select graphql.resolve(query) $$;
