create schema if not exists %1$s; set search_path = %1$s, "$user", public;
