select permissions.put_policy('read ' || type, 'permit', '{read}', 'reader', type),
    permissions.put_policy('write ' || type, 'permit', '{write}', 'writer', type)
from unnest('{shelf, book}'::text[]) type;

select permissions.put_policy('ban ' || type, 'forbid', '{read}', 'banned', type)
from unnest('{tenant, shelf, book}'::text[]) type;
