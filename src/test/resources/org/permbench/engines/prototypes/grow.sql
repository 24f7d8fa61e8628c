-- Many facts of every kind, none of which concerns the nodes that the test asks about.
do $$
declare
    ids constant text[] := array(select md5(n::text)::uuid::text from generate_series(1, 4000) n);
    others constant text[] := array(select md5('other' || n)::uuid::text from generate_series(1, 4000) n);
begin
    perform permissions.add_members('user', ids, 'club', others);
    perform permissions.add_parents('book', ids, 'shelf', others);
    perform permissions.add_grant('club', id, 'reader', 'shelf', id) from unnest(others) id;
end
$$
