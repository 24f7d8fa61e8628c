select permissions.nest_team(bench.nest_team(), bench.id('team', teams)) from bench.sizes;

do $$
begin
    perform set_config('permissions.subject_id', bench.id('nest-user', 1)::text, true);
    perform bench.assert(
        permissions.may_view(bench.id('doc', bench.team_document(teams, 1))),
        'after the nesting, nest user 1 may not view the first document of the last team')
    from bench.sizes;
end
$$;
