-- Nested teams, with a closure table that a trigger keeps and a materialized view. No role, no grant and no table of users.
create table teams (id uuid primary key default gen_random_uuid(), parent_id uuid references teams, name text not null);
create table team_paths (ancestor uuid references teams, descendant uuid references teams, primary key (ancestor, descendant));
create table team_members (team_id uuid references teams, user_id text, primary key (team_id, user_id));
create table boards (id uuid primary key default gen_random_uuid(), team_id uuid not null references teams, title text not null);

create function add_paths() returns trigger language plpgsql security definer as $$
begin
    insert into team_paths
    select new.id, new.id union select ancestor, new.id from team_paths where descendant = new.parent_id;
    return new;
end $$;
create trigger add_paths after insert on teams for each row execute function add_paths();

create materialized view reach as
select m.user_id, p.descendant from team_members m join team_paths p on p.ancestor = m.team_id
with no data;
create function my_teams() returns setof uuid language sql stable security definer as $$
    select descendant from reach where user_id = current_setting('app.current_user', true)
$$;
alter table teams enable row level security;
alter table boards enable row level security;
create policy below on teams for select using (id in (select my_teams()));
create policy below on boards using (team_id in (select my_teams()));
