-- PostgREST's pre-request function: refuses a token that has expired or is not a signed-in user's.
create function public.check_request() returns void
language plpgsql stable
as $$
begin
    if (auth.role() = 'authenticated' and (auth.jwt() ->> 'exp')::bigint > extract(epoch from now())) is not true then
        raise insufficient_privilege using message = 'Sign in again';
    end if;
end
$$;
