-- Sets the privileges and planner settings of all functions above. It comes from prototype-api.
call permissions._finish_install();
