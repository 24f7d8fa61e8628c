select permissions.cedar_put_policy(
    policy_id => 'org_readers',
    policy => 'permit (principal, action == Action::"read", resource is Document)
        when { principal in resource.readers };');

drop policy documents_select on public.documents;
drop policy documents_select_cedar on public.documents;

-- No list: the engine decides row by row, and the row brings its own attribute.
create policy documents_select_row on public.documents for select to :"role"
using (permissions.cedar_is_authorized_current(
    'Action::"read"',
    'Document::"' || id::text || '"',
    resource_attrs => jsonb_build_object('readers',
        jsonb_build_object('__entity', jsonb_build_object('type', 'Role', 'id', org_id::text || '/viewer')))));
