-- Who is asking. As on the platform, these are stable SQL that the planner inlines, they prefer the single settings
-- of older PostgREST versions, and each call parses the whole token again. That parsing is what a policy pays for.
set role supabase_auth_admin;

create function auth.jwt() returns jsonb
language sql stable
as $$
    select coalesce(nullif(current_setting('request.jwt.claim', true), ''),
                    nullif(current_setting('request.jwt.claims', true), ''))::jsonb
$$;

do $$
declare
    claim record;
begin
    for claim in
        select * from (values ('uid', 'sub', 'uuid'), ('role', 'role', 'text'), ('email', 'email', 'text')) c (name, key, type)
    loop
        execute format(
            $create$
            create function auth.%1$s() returns %3$s
            language sql stable
            as $body$
                select coalesce(nullif(current_setting('request.jwt.claim.%2$s', true), ''),
                                nullif(current_setting('request.jwt.claims', true), '')::jsonb ->> '%2$s')::%3$s
            $body$
            $create$,
            claim.name, claim.key, claim.type);
    end loop;
end
$$;

reset role;
