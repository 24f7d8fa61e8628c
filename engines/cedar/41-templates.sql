-- Raises unknown_template.
create function permissions._cedar_unknown_template(template_id text) returns void
language plpgsql as $$
begin
    perform permissions._cedar_require('template_id', template_id);
    perform permissions._cedar_fail('unknown_template', permissions._cedar_pair('template_id', template_id),
        format('there is no template %L', template_id), 'cedar_templates() lists them.');
end $$;

-- Raises template_in_use.
create function permissions._cedar_template_in_use(template_id text, change text) returns void
language plpgsql as $$
begin
    perform permissions._cedar_fail('template_in_use', permissions._cedar_pair('template_id', template_id),
        format('the template %L has links, so it cannot %s', template_id, change),
        'Remove its links first, with cedar_delete_policy.');
end $$;

-- Stores a template, replacing any of its id. Its links follow in the same statement.
create function permissions.cedar_put_template(template_id text, template text = null, template_json jsonb = null)
returns void
language plpgsql as $$
declare
    fresh permissions.cedar_rules := permissions._cedar_rule('template', template_id, template, template_json);
    stored permissions.cedar_rules;
begin
    fresh.revision := nextval('permissions.cedar_revisions');
    loop
        insert into permissions.cedar_rules select fresh.* on conflict (id) do nothing;
        if found then
            return;
        end if;
        select * into stored from permissions.cedar_rules where id = template_id for update;
        exit when found;
    end loop;
    if stored.kind <> 'template' then
        perform permissions._cedar_id_in_use(template_id);
    elsif (fresh.principal is null, fresh.resource is null) <> (stored.principal is null, stored.resource is null)
        and exists (select from permissions.cedar_rules where template_revision = stored.revision) then
        perform permissions._cedar_template_in_use(template_id, 'change its slots');
    end if;
    update permissions.cedar_rules
    set principal = coalesce(fresh.principal, case when kind = 'link' then principal end),
        principal_exact = fresh.principal_exact,
        principal_pattern = fresh.principal_pattern,
        resource = coalesce(fresh.resource, case when kind = 'link' then resource end),
        resource_exact = fresh.resource_exact,
        resource_pattern = fresh.resource_pattern,
        actions = fresh.actions,
        action_exact = fresh.action_exact,
        plain = fresh.plain,
        program = fresh.program,
        template_revision = case when kind = 'link' then fresh.revision end,
        revision = case when kind = 'template' then fresh.revision end,
        source = case when kind = 'template' then fresh.source end,
        est = case when kind = 'template' then fresh.est end
    where stored.revision in (revision, template_revision);
exception when foreign_key_violation then
    perform permissions._cedar_retry(format('the template %L was linked after this transaction began', template_id));
end $$;

-- Removes a template that has no links.
create function permissions.cedar_delete_template(template_id text) returns void
language plpgsql as $$
begin
    delete from permissions.cedar_rules where id = template_id and kind = 'template';
    if not found then
        perform permissions._cedar_unknown_template(template_id);
    end if;
exception when foreign_key_violation then
    perform permissions._cedar_template_in_use(template_id, 'be deleted');
end $$;

-- Templates, by id.
create function permissions.cedar_templates()
returns table (template_id text, source text, est jsonb, annotations jsonb)
language sql stable as $$
    select r.id, r.source, r.est, coalesce(r.est -> 'annotations', '{}')
    from permissions.cedar_rules r
    where r.revision is not null
    order by r.id
$$;

-- Raises the reason, if there is one, why a link with these keys cannot be stored.
create function permissions._cedar_require_link(policy_id text, template_id text, principal_key text, resource_key text)
returns void
language plpgsql as $$
declare
    template permissions.cedar_rules;
    slot text;
begin
    perform permissions._cedar_require('policy_id', policy_id),
        permissions._cedar_limit('id_bytes', octet_length(policy_id), 1024),
        permissions._cedar_limit_key(principal_key), permissions._cedar_limit_key(resource_key);
    select * into template from permissions.cedar_rules where id = template_id and kind = 'template';
    if not found then
        perform permissions._cedar_unknown_template(template_id);
    end if;
    slot := case
        when (template.principal is null) = (principal_key is null) then '?principal'
        when (template.resource is null) = (resource_key is null) then '?resource'
    end;
    if slot is not null then
        perform permissions._cedar_fail('invalid_link', permissions._cedar_pair('slot', slot),
            format('the link and the template %L disagree about %s', template_id, slot),
            'Give a uid for each slot of the template, and for no other.');
    elsif exists (select from permissions.cedar_rules where id = policy_id and kind <> 'link') then
        perform permissions._cedar_id_in_use(policy_id);
    end if;
end $$;

-- Stores a link, replacing any of its id. Links share their lock on the template, so they never wait for each other.
create function permissions.cedar_link_template(
    policy_id text, template_id text, principal text = null, resource text = null)
returns void
language plpgsql as $$
#variable_conflict use_column
declare
    principal_key text := permissions._cedar_text_key(principal, false);
    resource_key text := permissions._cedar_text_key(resource, false);
begin
    loop
        insert into permissions.cedar_rules
        select policy_id, 'link', coalesce(t.principal, principal_key), t.principal_exact, t.principal_pattern,
            coalesce(t.resource, resource_key), t.resource_exact, t.resource_pattern,
            t.actions, t.action_exact, t.plain, t.program, t.revision, null, null, null, (
                select e.ordinal from permissions.cedar_entities e
                where t.resource_exact and e.key = resource_key and e.ordinal = 0 for key share skip locked)
        from permissions.cedar_rules t
        where t.id = template_id and t.kind = 'template' and policy_id is not null
            and (t.principal is null) <> (principal_key is null) and (t.resource is null) <> (resource_key is null)
            and greatest(octet_length(policy_id), octet_length(principal_key), octet_length(resource_key)) <= 1024
        for key share
        on conflict do nothing;
        exit when found;
        delete from permissions.cedar_rules where id = policy_id and kind = 'link';
        perform permissions._cedar_require_link(policy_id, template_id, principal_key, resource_key);
    end loop;
end $$;
