-- The queues that a person may read, in any order.
begin;
select set_config('permissions.subject_id', :person::text, true);
set local role app_user;
select permissions.fga_list_object_ids_current('queue', 'reader');
commit;
