-- Makes the two engine functions behind rbac_check and share_select_page count before they answer.
-- The script "run" sets the two counts above this text.
select replace(
    pg_get_functiondef(name::regproc), E'\nbegin\n', format(E'\nbegin\nfor i in 1..%s loop end loop;\n', loops))
from (
    values ('permissions.rbac_has_permission', :check_loops), ('permissions.rbac_scopes_with_permission', :page_loops)
) as slowed (name, loops)
\gexec
