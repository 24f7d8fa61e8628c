-- Gives the statements that make a stand-in's objects its members, so that DROP EXTENSION takes them along. They are
-- those that are newer than its row in pg_extension.
select format('alter extension %I add %s %s', e.extname, object.type, object.identity)
from pg_extension e
join (
    select tableoid, oid from pg_proc
    union all
    select tableoid, oid from pg_class where relkind in ('r', 'v', 'S')
    union all
    select tableoid, oid from pg_type
    where typtype in ('d', 'e') or typrelid in (select oid from pg_class where relkind = 'c')
) newer (catalog, oid) on newer.oid > e.oid
cross join pg_identify_object(newer.catalog, newer.oid, 0) object
where e.extname = :'extension'
    and not exists (select from pg_depend where classid = newer.catalog and objid = newer.oid and deptype = 'e');
