grant select on all tables in schema crowded to grantee;
