-- An org is a tenant, for which each role has its own policy. Shares use the same roles, so an editor also views.
select permissions.put_policy('folder viewers', 'permit', '{documents.read}',
    role => 'viewer', scope_type => 'folder', resource_types => '{folder, document}');

select permissions.put_policy('document viewers', 'permit', '{documents.read}',
    role => 'viewer', scope_type => 'document', resource_types => '{document}');

select permissions.put_policy('document editors', 'permit', '{documents.edit}',
    role => 'editor', scope_type => 'document', resource_types => '{document}');
