-- The rows that a constraint or a trigger refused, with the first reason for each table.
create table permbench.refusals (target text, refused integer, code text, reason text);

-- Runs a statement, whose $1 is an array of permbench.rows, for the rows 1 to size. It goes in batches, so memory does not
-- grow with the size. A batch that fails is tried row by row, and it is an error if no row gets in.
--   as_caller: each user's rows are written with that user's identity, for triggers that read it.
--   spare:     adds a spare row for each caller.
create procedure permbench.fill(
    target text, size integer, statement text, as_caller boolean default false, spare boolean default false)
language plpgsql as $$
declare
    batch record;
    one permbench.rows;
    taken integer := 0;
    refused integer := 0;
    code text;
    reason text;
begin
    for batch in
        select array_agg(r order by n) as members, false as is_spare, min(n) as place
        from permbench.rows r
        where n <= size
        group by n / 10000, case when as_caller then user_no end
        union all
        select array[permbench.beyond(r, size, 1)], true, size + n
        from permbench.rows r
        where spare and n in (select n from permbench.callers() union select n from permbench.founders())
        order by place
    loop
        if as_caller then
            call permbench.become(batch.members[1]);
        end if;
        begin
            execute statement using batch.members;
            set constraints all immediate;
            taken := taken + cardinality(batch.members);
        exception when others then
            continue when batch.is_spare;
            foreach one in array batch.members loop
                begin
                    execute statement using array[one];
                    set constraints all immediate;
                    taken := taken + 1;
                exception when others then
                    refused := refused + 1;
                    if taken = 0 and refused >= least(size, 8) then
                        raise;
                    end if;
                    code := coalesce(code, sqlstate);
                    reason := coalesce(reason, sqlerrm);
                end;
            end loop;
        end;
        if size > 10000 then
            raise info 'progress %/%', least(size, taken + refused), size;
            commit;
        end if;
    end loop;
    if as_caller then
        call permbench.become(null);
    end if;
    if refused > 0 then
        insert into permbench.refusals values (target, refused, code, reason);
    end if;
    if size > 100 then
        execute 'analyze ' || target;
    end if;
end
$$;
