--
-- PostgreSQL database dump
--

\restrict example

-- Dumped from database version 18.6
-- Dumped by pg_dump version 18.6

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: notes; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.notes (
    id bigint NOT NULL,
    owner_id integer NOT NULL,
    title text NOT NULL
);


ALTER TABLE public.notes OWNER TO postgres;

--
-- Data for Name: notes; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.notes (id, owner_id, title) FROM stdin;
1	1	O'Brien; :users
2	2	two\nlines\t\\.
3	1	Müller ? {x}
\.


--
-- Name: notes notes_pkey; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.notes
    ADD CONSTRAINT notes_pkey PRIMARY KEY (id);


--
-- Name: notes_owner_id_id_idx; Type: INDEX; Schema: public; Owner: postgres
--

CREATE INDEX notes_owner_id_id_idx ON public.notes USING btree (owner_id, id);


--
-- Name: notes; Type: ROW SECURITY; Schema: public; Owner: postgres
--

ALTER TABLE public.notes ENABLE ROW LEVEL SECURITY;

--
-- Name: notes own_notes; Type: POLICY; Schema: public; Owner: postgres
--

CREATE POLICY own_notes ON public.notes USING ((owner_id = (NULLIF(current_setting('app.user_id'::text, true), ''::text))::integer));


--
-- PostgreSQL database dump complete
--

\unrestrict example

