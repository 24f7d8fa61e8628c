-- Schema bench describes the data in integers. Every design loads from it, and every expected answer is worked out
-- from it, so no answer depends on an engine.
create schema bench;

-- The suite's variables, for function bodies, which cannot take them.
create view bench.sizes as
select :docs::integer as docs, :users::integer as users, :orgs::integer as orgs, :folders::integer as folders,
    :all_teams::integer as teams, :teams_per_user::integer as teams_per_user, :docs_per_team::integer as docs_per_team,
    :chain_length::integer as chain_length;

-- The id of user 7 is bench.id('user', 7).
create function bench.id(prefix text, n bigint) returns uuid
language sql immutable parallel safe
return md5(prefix || n::text)::uuid;

-- The team of the nest users, which has no parent until the phase "nesting".
create function bench.nest_team() returns uuid
language sql immutable parallel safe
return md5('nest-src')::uuid;

-- The number of the i-th document that is shared with a team.
create function bench.team_document(team bigint, i bigint) returns integer
language sql immutable parallel safe
return (9973 * team + 7919 * i) % :docs::integer + 1;

-- The number of a document's folder. As there are ten folders to an org, a folder lies within one org.
create function bench.folder_of(doc integer) returns integer
language sql immutable parallel safe
return doc % :folders::integer;

-- Fails a seed unless the condition holds.
create function bench.assert(condition boolean, message text) returns void
language plpgsql
as $$
begin
    if condition is not true then
        raise exception '%', message;
    end if;
end
$$;
