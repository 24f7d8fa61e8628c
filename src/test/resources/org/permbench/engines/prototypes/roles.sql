-- The tests' library: books on nested shelves in tenants, and users in nested clubs. A role counts on all below its
-- object. Readers and writers may read unless they are banned, and writers may write.
select permissions.create_role('reader', '{read}');
select permissions.create_role('writer', '{write}', '{reader}');
select permissions.create_role('banned', '{}');
