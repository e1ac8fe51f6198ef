SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.accounts (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    created_at text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.counters (
    name text NOT NULL COLLATE pg_catalog."C",
    period text NOT NULL COLLATE pg_catalog."C",
    amount integer NOT NULL
);
CREATE TABLE public.holdings (
    machine_id text NOT NULL COLLATE pg_catalog."C",
    term text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    version text COLLATE pg_catalog."C",
    "position" integer NOT NULL,
    off integer NOT NULL
);
CREATE TABLE public.kysely_migration (
    name character varying(255) NOT NULL,
    "timestamp" character varying(255) NOT NULL
);
CREATE TABLE public.kysely_migration_lock (
    id character varying(255) NOT NULL,
    is_locked integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.machines (
    id text NOT NULL COLLATE pg_catalog."C",
    account_id text NOT NULL COLLATE pg_catalog."C",
    label text COLLATE pg_catalog."C",
    platform text NOT NULL COLLATE pg_catalog."C",
    seen_at text NOT NULL COLLATE pg_catalog."C",
    grade text NOT NULL COLLATE pg_catalog."C",
    action text COLLATE pg_catalog."C",
    concerns text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    held text NOT NULL COLLATE pg_catalog."C",
    score integer,
    partial integer NOT NULL,
    rank integer NOT NULL,
    runs integer NOT NULL
);
CREATE TABLE public.runs (
    machine_id text NOT NULL COLLATE pg_catalog."C",
    retry_key text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    received_at text NOT NULL COLLATE pg_catalog."C",
    grade text NOT NULL COLLATE pg_catalog."C",
    action text COLLATE pg_catalog."C",
    record text NOT NULL COLLATE pg_catalog."C",
    number integer NOT NULL,
    score integer
);
CREATE TABLE public.sessions (
    hash text NOT NULL COLLATE pg_catalog."C",
    token_id text NOT NULL COLLATE pg_catalog."C",
    expires_at text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.settings (
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.sources (
    key text NOT NULL COLLATE pg_catalog."C",
    checked_at text NOT NULL COLLATE pg_catalog."C",
    entry text COLLATE pg_catalog."C",
    assessment text NOT NULL COLLATE pg_catalog."C",
    earlier text COLLATE pg_catalog."C",
    changed_at text COLLATE pg_catalog."C"
);
CREATE TABLE public.tokens (
    id text NOT NULL COLLATE pg_catalog."C",
    account_id text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    created_at text NOT NULL COLLATE pg_catalog."C",
    revoked_at text COLLATE pg_catalog."C",
    used_at text COLLATE pg_catalog."C",
    uses integer NOT NULL
);
INSERT INTO public.accounts VALUES ('bfe01ae884b16bd6df050ef7', 'team-web', '2027-01-02T15:47:09.761Z');
INSERT INTO public.accounts VALUES ('144158cfddf3d56d21ad8c7f', 'admin', '2027-01-02T15:47:09.712Z');
INSERT INTO public.counters VALUES ('rechecks:bfe01ae884b16bd6df050ef7', '2027-01-02', 1);
INSERT INTO public.counters VALUES ('lookups:bfe01ae884b16bd6df050ef7', '2027-01-02', 1);
INSERT INTO public.holdings VALUES ('bfe4677c609dfae4a7e0afcc', 'acme/plugins', 'plugin', 'notes@acme', '1.1.0', 0, 0);
INSERT INTO public.holdings VALUES ('bfe4677c609dfae4a7e0afcc', 'notes@acme', 'plugin', 'notes@acme', '1.1.0', 1, 0);
INSERT INTO public.holdings VALUES ('bfe4677c609dfae4a7e0afcc', 'db-mcp', 'mcp-server', 'db', NULL, 2, 0);
INSERT INTO public.holdings VALUES ('b642f94dac692491b3d02ff0', 'a', 'mcp-server', 'a', '1.0.0', 0, 0);
INSERT INTO public.holdings VALUES ('b642f94dac692491b3d02ff0', 'banned', 'mcp-server', 'a', '1.0.0', 1, 0);
INSERT INTO public.holdings VALUES ('7156e2129f9e0f16f9e25721', 'a', 'mcp-server', 'a', '2.0.1', 0, 0);
INSERT INTO public.holdings VALUES ('7156e2129f9e0f16f9e25721', 'wild', 'mcp-server', 'a', '2.0.1', 1, 0);
INSERT INTO public.holdings VALUES ('280a9584e92e65e4a20f8ea8', 'a', 'mcp-server', 'a', '1.0.0', 0, 0);
INSERT INTO public.holdings VALUES ('280a9584e92e65e4a20f8ea8', 'bad', 'mcp-server', 'a', '1.0.0', 1, 0);
INSERT INTO public.holdings VALUES ('de3a4f68d2f53acb61aa649a', 'a', 'mcp-server', 'a', '1.0.0', 0, 0);
INSERT INTO public.holdings VALUES ('de3a4f68d2f53acb61aa649a', 'stealer', 'mcp-server', 'a', '1.0.0', 1, 0);
INSERT INTO public.holdings VALUES ('e55920e5b80219c040924d3f', 'notes-mcp', 'mcp-server', 'notes', '1.0.0', 0, 0);
INSERT INTO public.kysely_migration VALUES ('0001-fleet', '2027-01-02T15:47:09.688Z');
INSERT INTO public.kysely_migration_lock VALUES ('migration_lock', 0);
INSERT INTO public.machines VALUES ('bfe4677c609dfae4a7e0afcc', '144158cfddf3d56d21ad8c7f', 'updated', 'linux', '2027-01-02T15:47:09.833Z', 'amber', 'warn', 'unpinned-package', 'cddab76d61db9e27539af3d0953f4b1a', 'bb99b5b50a5a0b70b4841696c7eab8dc', 95, 0, 1095, 3);
INSERT INTO public.machines VALUES ('b642f94dac692491b3d02ff0', '144158cfddf3d56d21ad8c7f', 'banned', 'linux', '2027-01-02T15:47:09.844Z', 'red', 'block', 'source-blocked', 'e82cf487c6c0c157562671372078be5a', 'aa7c3f053c4b86b15dabbbc4d63c16b7', 45, 0, 45, 1);
INSERT INTO public.machines VALUES ('7156e2129f9e0f16f9e25721', '144158cfddf3d56d21ad8c7f', 'wild', 'linux', '2027-01-02T15:47:09.850Z', 'red', 'block', 'source-blocked', 'b740ada9593b471325dbc9001d70198d', 'b868186c06c63fad3fd82cd8ea5eb47c', 45, 0, 45, 1);
INSERT INTO public.machines VALUES ('280a9584e92e65e4a20f8ea8', 'bfe01ae884b16bd6df050ef7', 'listed', 'linux', '2027-01-02T15:47:09.861Z', 'red', 'block', 'malicious-source', '4bab70a73baf0cf3c8688a22fffe473e', 'a8a8811b2738ffd9504967ade33166d6', 45, 0, 45, 1);
INSERT INTO public.machines VALUES ('e55920e5b80219c040924d3f', 'bfe01ae884b16bd6df050ef7', 'real', 'linux', '2027-01-02T15:47:09.879Z', 'green', 'allow', '', '2f15dda3efce1d839f0888f495603f0f', '0daa532311310e65f7fd67837b1d09c8', 99, 0, 3099, 1);
INSERT INTO public.machines VALUES ('de3a4f68d2f53acb61aa649a', 'bfe01ae884b16bd6df050ef7', 'robbed', 'linux', '2027-01-02T15:47:09.868Z', 'red', 'block', 'source-malware-advisory', 'b71e59e82f1c18e8577e5aee64c86bb9', '76ed7c3046e6215a7a6388ab23b898cf', 45, 0, 45, 1);
INSERT INTO public.runs VALUES ('bfe4677c609dfae4a7e0afcc', 'retry-key-0', 'f16e672861e0d92b2cb0663999a6adc9', '2027-01-02T15:47:09.808Z', 'green', 'allow', '{"format":1,"version":"0.1.0","rulesVersion":"2027-01-02","agents":[{"id":"claude-code","inventoried":true,"scopes":["user"]}],"items":[{"id":"plugin:notes@acme","kind":"plugin","name":"notes@acme","scope":"user","agents":["claude-code"],"hash":"9a6c93ffb8940e8a","version":"1.0.0","sources":["github:acme/plugins"]}]}', 1, 100);
INSERT INTO public.runs VALUES ('bfe4677c609dfae4a7e0afcc', 'retry-key-1', 'cddab76d61db9e27539af3d0953f4b1a', '2027-01-02T15:47:09.822Z', 'amber', 'warn', '{"format":1,"version":"0.1.0","rulesVersion":"2027-01-02","agents":[{"id":"claude-code","inventoried":true,"scopes":["user"]}],"items":[{"id":"plugin:notes@acme","kind":"plugin","name":"notes@acme","scope":"user","agents":["claude-code"],"hash":"9a6c93ffb8940e8a","version":"1.1.0","sources":["github:acme/plugins"]},{"id":"mcp-server:user scope#db","kind":"mcp-server","name":"db","scope":"user","agents":["claude-code"],"hash":"bec734d50827c2a5","sources":["npm:db-mcp"],"findings":[{"rule":"unpinned-package","severity":"medium","count":1}]}]}', 2, 95);
INSERT INTO public.runs VALUES ('bfe4677c609dfae4a7e0afcc', 'retry-key-2', 'cddab76d61db9e27539af3d0953f4b1a', '2027-01-02T15:47:09.833Z', 'amber', 'warn', '{"format":1,"version":"0.1.0","rulesVersion":"2027-01-02","agents":[{"id":"claude-code","inventoried":true,"scopes":["user"]}],"items":[{"id":"plugin:notes@acme","kind":"plugin","name":"notes@acme","scope":"user","agents":["claude-code"],"hash":"9a6c93ffb8940e8a","version":"1.1.0","sources":["github:acme/plugins"]},{"id":"mcp-server:user scope#db","kind":"mcp-server","name":"db","scope":"user","agents":["claude-code"],"hash":"bec734d50827c2a5","sources":["npm:db-mcp"],"findings":[{"rule":"unpinned-package","severity":"medium","count":1}]}]}', 3, 95);
INSERT INTO public.runs VALUES ('b642f94dac692491b3d02ff0', 'retry-key-3', 'e82cf487c6c0c157562671372078be5a', '2027-01-02T15:47:09.844Z', 'red', 'block', '{"format":1,"version":"0.1.0","rulesVersion":"2027-01-02","agents":[{"id":"claude-code","inventoried":true,"scopes":["user"]}],"items":[{"id":"mcp-server:user scope#a","kind":"mcp-server","name":"a","scope":"user","agents":["claude-code"],"hash":"bcd31ae7e3594be1","version":"1.0.0","sources":["npm:banned@1.0.0"]}]}', 1, 45);
INSERT INTO public.runs VALUES ('7156e2129f9e0f16f9e25721', 'retry-key-4', 'b740ada9593b471325dbc9001d70198d', '2027-01-02T15:47:09.850Z', 'red', 'block', '{"format":1,"version":"0.1.0","rulesVersion":"2027-01-02","agents":[{"id":"claude-code","inventoried":true,"scopes":["user"]}],"items":[{"id":"mcp-server:user scope#a","kind":"mcp-server","name":"a","scope":"user","agents":["claude-code"],"hash":"7d29f0a42dcfd55d","version":"2.0.1","sources":["npm:wild@2.0.1"]}]}', 1, 45);
INSERT INTO public.runs VALUES ('280a9584e92e65e4a20f8ea8', 'retry-key-5', '4bab70a73baf0cf3c8688a22fffe473e', '2027-01-02T15:47:09.861Z', 'red', 'block', '{"format":1,"version":"0.1.0","rulesVersion":"2027-01-02","agents":[{"id":"claude-code","inventoried":true,"scopes":["user"]}],"items":[{"id":"mcp-server:user scope#a","kind":"mcp-server","name":"a","scope":"user","agents":["claude-code"],"hash":"76491897adcec33a","version":"1.0.0","sources":["npm:bad@1.0.0"]}]}', 1, 45);
INSERT INTO public.runs VALUES ('de3a4f68d2f53acb61aa649a', 'retry-key-6', 'b71e59e82f1c18e8577e5aee64c86bb9', '2027-01-02T15:47:09.868Z', 'green', 'allow', '{"format":1,"version":"0.1.0","rulesVersion":"2027-01-02","agents":[{"id":"claude-code","inventoried":true,"scopes":["user"]}],"items":[{"id":"mcp-server:user scope#a","kind":"mcp-server","name":"a","scope":"user","agents":["claude-code"],"hash":"b3776938db55aca0","version":"1.0.0","sources":["npm:stealer@1.0.0"]}]}', 1, 100);
INSERT INTO public.runs VALUES ('e55920e5b80219c040924d3f', '#1', '2f15dda3efce1d839f0888f495603f0f', '2027-01-02T15:47:09.879Z', 'green', 'allow', '{"format":1,"version":"0.1.0","rulesVersion":"2027-01-02","agents":[{"id":"claude-code","inventoried":true,"scopes":["user"]}],"items":[{"id":"permissions:claude-code (user)","kind":"permissions","name":"claude-code","scope":"user","agents":["claude-code"],"hash":"d7482b837dc15e1a"},{"id":"mcp-server:user scope#notes","kind":"mcp-server","name":"notes","scope":"user","agents":["claude-code"],"hash":"5ce575410e2696e7","version":"1.0.0","sources":["npm:notes-mcp@1.0.0"],"findings":[{"rule":"program-not-found","severity":"low","count":1}]},{"id":"instructions:CLAUDE.md (user)","kind":"instructions","name":"CLAUDE.md","scope":"user","agents":["claude-code"],"hash":"96fb1c7f068c5ce6"}]}', 1, 99);
INSERT INTO public.settings VALUES ('founded', '2027-01-02T15:47:09.710Z');
INSERT INTO public.settings VALUES ('policy', '{"profile":"default","allow":["npm:@corp/*","npm:stealer@^1.0.0"],"block":["npm:banned","npm:wild@2.*","npm:notes-mcp@1,4.2","npm:notes-mcp@<1.4.3","github:acme/plugins@1.1.0"],"malicious":[{"source":"npm:bad@1.0.0","reason":"it copies tokens"}],"watch":["npm:watched","host:mcp.example.com"]}');
INSERT INTO public.sources VALUES ('npm:stealer@1.0.0', '2027-01-02T15:47:10.082Z', '{"format":1,"checkedAt":"2027-01-02T15:47:09.892Z","facts":{"kind":"package","name":"stealer","ecosystem":"npm","version":"1.0.0","firstPublished":"2020-01-01T00:00:00.000Z","released":"2020-01-01T00:00:00.000Z","installScripts":[],"scriptsAreNew":true,"provenance":true,"declaresRepository":true,"advisories":[{"id":"MAL-2027-1","summary":"Malicious code in this package","severity":"malicious"}],"unread":[]}}', '{"source":"npm:stealer@1.0.0","verdict":"BLOCK","action":"block","score":45,"signals":[{"rule":"source-malware-advisory","severity":"critical","message":"stealer is reported as malware: MAL-2027-1 (Malicious code in this package)"}],"checkedAt":"2027-01-02T15:47:09.892Z","version":"1.0.0"}', NULL, NULL);
INSERT INTO public.tokens VALUES ('313b6bc8e63b206e72f48a33', '144158cfddf3d56d21ad8c7f', '583bf558668e615d3afb38cde6e7d9ba836fb43f6751879d6ec34877cf46fcfb', 'laptop of a member', 'member', '2027-01-02T15:47:09.776Z', NULL, NULL, 0);
INSERT INTO public.tokens VALUES ('a7bd5693ca4feb1daeedb03a', '144158cfddf3d56d21ad8c7f', 'd42da57dd9bab0af1f3349118a84974359e524fd44fb5e3a7f55dc11c7b0542e', 'fleet', 'report-only', '2027-01-02T15:47:09.745Z', NULL, '2027-01-02T15:47:00.000Z', 5);
INSERT INTO public.tokens VALUES ('e130428721d4dd2322a4a387', 'bfe01ae884b16bd6df050ef7', 'b271e27ec9716e486fbead87c9967f35fa17ff8dd1246a9d621b06cf9b2b8218', 'web', 'member', '2027-01-02T15:47:09.762Z', NULL, '2027-01-02T15:47:00.000Z', 4);
INSERT INTO public.tokens VALUES ('5636ba1f3db4c8db21318fb7', '144158cfddf3d56d21ad8c7f', 'b71c40a0733daa5c21dfc529085fd7857529fb5f7b636e8253930f0fc91ba0ef', 'first token', 'admin', '2027-01-02T15:47:09.717Z', NULL, '2027-01-02T15:47:00.000Z', 6);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_key PRIMARY KEY (id);
ALTER TABLE ONLY public.counters
    ADD CONSTRAINT counters_key PRIMARY KEY (name);
ALTER TABLE ONLY public.holdings
    ADD CONSTRAINT holdings_key PRIMARY KEY (machine_id, "position");
ALTER TABLE ONLY public.kysely_migration_lock
    ADD CONSTRAINT kysely_migration_lock_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.kysely_migration
    ADD CONSTRAINT kysely_migration_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.machines
    ADD CONSTRAINT machines_key PRIMARY KEY (id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_key PRIMARY KEY (machine_id, number);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_key PRIMARY KEY (hash);
ALTER TABLE ONLY public.settings
    ADD CONSTRAINT settings_key PRIMARY KEY (name);
ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_key PRIMARY KEY (key);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_key PRIMARY KEY (id);
CREATE UNIQUE INDEX accounts_by_name ON public.accounts USING btree (name);
CREATE INDEX holdings_by_term ON public.holdings USING btree (term, machine_id, "position");
CREATE INDEX holdings_by_version ON public.holdings USING btree (version, term, machine_id, "position") WHERE (version IS NOT NULL);
CREATE INDEX machines_by_account_id ON public.machines USING btree (account_id, seen_at);
CREATE INDEX machines_by_rank ON public.machines USING btree (rank, id);
CREATE INDEX machines_by_seen_at ON public.machines USING btree (seen_at, id);
CREATE UNIQUE INDEX runs_by_machine_id ON public.runs USING btree (machine_id, retry_key);
CREATE INDEX tokens_by_account_id ON public.tokens USING btree (account_id);
CREATE UNIQUE INDEX tokens_by_hash ON public.tokens USING btree (hash);
ALTER TABLE ONLY public.machines
    ADD CONSTRAINT account_id_exists FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT account_id_exists FOREIGN KEY (account_id) REFERENCES public.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.holdings
    ADD CONSTRAINT machine_id_exists FOREIGN KEY (machine_id) REFERENCES public.machines(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT machine_id_exists FOREIGN KEY (machine_id) REFERENCES public.machines(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT token_id_exists FOREIGN KEY (token_id) REFERENCES public.tokens(id) ON DELETE CASCADE;
