select permissions.define_relation('club', 'member', '{user, club#member}');
select permissions.define_relation('tenant', role, '{club#member}') from unnest('{reader, writer, banned}'::text[]) role;
select permissions.define_relation('tenant', 'read', excluded_by => '{banned}');

do $$
declare
    type text;
begin
    foreach type in array '{shelf, book}'::text[] loop
        perform permissions.define_relation(type, 'parent', '{tenant, shelf}');
        perform permissions.define_relation(type, 'banned', '{user, club#member}', from_parent => '{banned}');
        perform permissions.define_relation(type, 'writer', '{user, club#member}', from_parent => '{writer}');
        perform permissions.define_relation(type, 'reader', '{user, club#member}', '{writer}', '{reader}');
        perform permissions.define_relation(type, 'write', implied_by => '{writer}');
        perform permissions.define_relation(type, 'read', implied_by => '{reader}', excluded_by => '{banned}');
    end loop;
end
$$;
