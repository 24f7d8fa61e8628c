-- Not a part of Supabase: makes the claims of a signed-in user's token, for feeders and strangers. It reads no table.
create schema permbench;
grant usage on schema permbench to public;

-- The 14 claims that Supabase Auth issues after a sign-in with a password. The metadata add to the usual ones.
-- The token lasts a week, the platform's longest, so that it outlasts a run.
create function permbench.claims(
    id uuid, email text default null, app_metadata jsonb default null, user_metadata jsonb default null)
returns text
language sql stable as $$
    select jsonb_build_object(
        'iss', 'https://abcdefghijklmnopqrst.supabase.co/auth/v1',
        'sub', id,
        'aud', 'authenticated',
        'iat', issued,
        'exp', issued + 7 * 24 * 3600,
        'role', 'authenticated',
        'email', address,
        'phone', '',
        'app_metadata', '{"provider": "email", "providers": ["email"]}' || coalesce(app_metadata, '{}'),
        'user_metadata',
            jsonb_build_object('sub', id, 'email', address, 'email_verified', true, 'phone_verified', false)
                || coalesce(user_metadata, '{}'),
        'aal', 'aal1',
        'amr', jsonb_build_array(jsonb_build_object('method', 'password', 'timestamp', issued)),
        'session_id', md5('session' || id)::uuid,
        'is_anonymous', false)::text
    from (select extract(epoch from now())::bigint, coalesce(email, id || '@example.com')) token (issued, address)
$$;
