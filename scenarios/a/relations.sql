-- An org is a tenant, whose relations come from the roles.
select permissions.define_relation('team', 'member', subjects => '{user, team#member}');

select permissions.define_relation('folder', 'parent', subjects => '{tenant}');
select permissions.define_relation('folder', 'viewer', subjects => '{user}');
select permissions.define_relation(
    'folder', 'documents.read', implied_by => '{viewer}', from_parent => '{documents.read}');
select permissions.define_relation('folder', 'documents.edit', from_parent => '{documents.edit}');

select permissions.define_relation('document', 'parent', subjects => '{folder}');
select permissions.define_relation('document', 'editor', subjects => '{user}');
select permissions.define_relation('document', 'viewer', subjects => '{user, team#member}', implied_by => '{editor}');
select permissions.define_relation(
    'document', 'documents.read', implied_by => '{viewer}', from_parent => '{documents.read}');
select permissions.define_relation(
    'document', 'documents.edit', implied_by => '{editor}', from_parent => '{documents.edit}');
