revoke all privileges on all tables in schema crowded from grantee;
