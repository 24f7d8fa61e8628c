-- Someone who has no notes.
select set_config('app.user_id', '-1', true);
set local role app_user;
