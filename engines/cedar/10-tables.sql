-- Inside the engine an entity is named by its key: its type, a space and its id. A type holds no space, so the
-- entities of one type are one range of an index.

-- One row for each parent of an entity. Row 0 is the entity itself: it exists without a parent too, holds the
-- attributes and tags (null when empty), and is rewritten by every put, which makes it the entity's lock.
create table permissions.cedar_entities (
    key text collate "C" not null,
    parent text collate "C",
    ordinal smallint not null,
    attrs jsonb,
    tags jsonb,
    constraint cedar_entities_pkey primary key (key, ordinal) with (fillfactor = 96)
);

-- Only a query that says `parent > ''` can use this index. So a walk up and a walk down each have one index to choose
-- from, even when planned while the table was empty. Children of one type share an entry, and their keys are read from
-- the table: with the keys in it, the index would be as large as the table.
create index cedar_entities_children on permissions.cedar_entities (parent, split_part(key, ' ', 1))
    with (fillfactor = 96) where parent > '';

create sequence permissions.cedar_revisions;

-- Static policies, templates and links, which share one space of ids. A link is a copy of its template with the
-- slots filled, so a decision needs no join. The foreign key lets no copy outlive the revision that it was made from.
create table permissions.cedar_rules (
    id text collate "C" primary key,
    kind text not null,               -- policy, template or link
    principal text collate "C",       -- a key; '' for any; null for a slot
    principal_exact boolean not null, -- `==` as opposed to `in`
    principal_pattern text not null,  -- `is`, as a LIKE pattern for keys
    resource text collate "C",
    resource_exact boolean not null,
    resource_pattern text not null,
    actions text[],                   -- keys; null for any
    action_exact boolean not null,
    plain boolean not null,           -- a permit without conditions
    program jsonb not null,           -- the effect, then the steps of the conditions
    template_revision bigint,         -- links only
    revision bigint unique,           -- templates only
    source text,                      -- this and est: all but links
    est jsonb,
    -- 0 if the entity in a link's `resource ==` slot is known to be stored, which spares lists a look. Otherwise null.
    resource_ordinal smallint,
    foreign key (template_revision) references permissions.cedar_rules (revision),
    foreign key (resource, resource_ordinal) references permissions.cedar_entities on delete set null (resource_ordinal)
);

-- For checks, and for the foreign key.
create index cedar_rules_by_resource on permissions.cedar_rules (resource, principal) where resource is not null;

-- For lists, which pick it by repeating the predicate. They pass over the rules that name one resource of another type.
create index cedar_rules_by_principal on permissions.cedar_rules
    (principal, (case when resource_exact then split_part(resource, ' ', 1) else '' end)) where principal >= '';
