select permissions.fga_write_authorization_model(bench.model(3));

call bench.write_tuples($$
    select 'user:' || bench.id('user', u), relation, 'document:' || bench.id('doc', doc), null
    from bench.blocklist, lateral (values ('blocked', blocked), ('muted', muted)) entries (relation, doc)
    where doc is not null
$$, options => '{}');
