-- Whether tuples lead from the subject to the goal on the object. It searches from both ends, always on the side with
-- the smaller frontier, until they meet or one side has seen all that it can reach.
create function permissions._reaches(subject_type text, subject_id text, goal text, object_id text) returns boolean
language plpgsql stable
as $$
declare
    out_frontier permissions._node[] := array[(subject_type, subject_id)::permissions._node];
    out_seen permissions._node[] := out_frontier;
    -- The outward side never takes the last hop, which may fan out to every object, so this side begins with it.
    back_frontier permissions._node[] := array(
        select n from permissions._step_back(goal, goal, object_id, subject_type, subject_id) n);
    back_seen permissions._node[] := back_frontier;
    met boolean := out_frontier[1] = any (back_frontier);
begin
    while not met and cardinality(out_frontier) > 0 and cardinality(back_frontier) > 0 loop
        if cardinality(out_frontier) < cardinality(back_frontier) then
            out_frontier := array(
                select n from unnest(out_frontier) f, permissions._step_out(goal, f.kind, f.id, true) n
                except
                select unnest(out_seen));
            out_seen := out_seen || out_frontier;
        else
            back_frontier := array(
                select n
                from unnest(back_frontier) f, permissions._step_back(goal, f.kind, f.id, subject_type, subject_id) n
                except
                select unnest(back_seen));
            back_seen := back_seen || back_frontier;
        end if;
        -- && compares all pairs, which beats starting a query only while there are few.
        if cardinality(out_seen)::bigint * cardinality(back_seen) < 500 then
            met := out_seen && back_seen;
        else
            met := exists (select unnest(out_seen) intersect select unnest(back_seen));
        end if;
    end loop;
    return met;
end
$$;

-- Whether the subject has the permission, which is any relation, on the object.
create function permissions.subject_can(
    subject_type text, subject_id text, permission text, object_type text, object_id text
) returns boolean
language plpgsql stable
as $$
begin
    if not permissions._reaches(subject_type, subject_id, object_type || '#' || permission, object_id) then
        return false;
    end if;
    return not exists (
        select
        from permissions._exclusions(object_type, permission) e
        where permissions._reaches(subject_type, subject_id, e.goal, object_id));
end
$$;
