--
-- PostgreSQL database dump
--

\restrict MSuZFurIZqTcSiuTudoRDe2dKpF2c3U0B5hTfaBGpDMgT8O3KgRaD5cMNfOdoEY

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

--
-- Name: vector; Type: EXTENSION; Schema: -; Owner: -
--

CREATE EXTENSION IF NOT EXISTS vector WITH SCHEMA public;


--
-- Name: EXTENSION vector; Type: COMMENT; Schema: -; Owner: -
--

COMMENT ON EXTENSION vector IS 'vector data type and ivfflat and hnsw access methods';


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: audit; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.audit (
    id bigint NOT NULL,
    subject text NOT NULL,
    record text NOT NULL
);


--
-- Name: audit_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.audit ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.audit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: calls; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.calls (
    id text NOT NULL,
    status text NOT NULL,
    deadline bigint NOT NULL,
    sealed bytea NOT NULL
);


--
-- Name: catalog; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.catalog (
    id integer NOT NULL,
    revision bigint NOT NULL,
    CONSTRAINT catalog_id_check CHECK ((id = 1))
);


--
-- Name: checks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.checks (
    name text NOT NULL,
    revision bigint NOT NULL,
    record text NOT NULL
);


--
-- Name: encoders; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.encoders (
    name text NOT NULL,
    revision bigint NOT NULL,
    record text NOT NULL
);


--
-- Name: event_logs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.event_logs (
    id text NOT NULL,
    batch bigint NOT NULL,
    at bigint NOT NULL
);


--
-- Name: events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.events (
    id bigint NOT NULL,
    at bigint NOT NULL,
    tool text NOT NULL,
    key_id text NOT NULL,
    run_id text NOT NULL,
    category text NOT NULL,
    record text NOT NULL
);


--
-- Name: events_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.events ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: feedback; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.feedback (
    id bigint NOT NULL,
    encoder text NOT NULL,
    tool text NOT NULL,
    key_id text NOT NULL,
    toolset text NOT NULL,
    key_limit integer NOT NULL,
    embedding public.vector NOT NULL
);


--
-- Name: feedback_log; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.feedback_log (
    id integer NOT NULL,
    last_id bigint NOT NULL,
    epoch bigint NOT NULL,
    CONSTRAINT feedback_log_id_check CHECK ((id = 1))
);


--
-- Name: keys; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.keys (
    name text NOT NULL,
    revision bigint NOT NULL,
    record text NOT NULL
);


--
-- Name: leases; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.leases (
    name text NOT NULL,
    holder text NOT NULL,
    ends bigint NOT NULL
);


--
-- Name: master_key; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.master_key (
    id integer NOT NULL,
    fingerprint text NOT NULL,
    CONSTRAINT master_key_id_check CHECK ((id = 1))
);


--
-- Name: quotas; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.quotas (
    name text NOT NULL,
    ends bigint NOT NULL,
    spent integer NOT NULL
);


--
-- Name: runs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.runs (
    id text NOT NULL,
    key_id text NOT NULL,
    session_id text NOT NULL,
    created bigint NOT NULL,
    status text NOT NULL,
    epoch bigint NOT NULL,
    due bigint NOT NULL,
    summary bytea NOT NULL
);


--
-- Name: schema_migrations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.schema_migrations (
    version bigint NOT NULL,
    dirty boolean NOT NULL
);


--
-- Name: sessions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sessions (
    id text NOT NULL,
    key_id text NOT NULL,
    key_hash text NOT NULL,
    expires bigint NOT NULL
);


--
-- Name: sources; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sources (
    name text NOT NULL,
    revision bigint NOT NULL,
    record text NOT NULL
);


--
-- Name: steps; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.steps (
    run_id text NOT NULL,
    number integer NOT NULL,
    sealed bytea NOT NULL
);


--
-- Name: tools; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tools (
    name text NOT NULL,
    source text NOT NULL,
    version integer NOT NULL,
    revision bigint NOT NULL,
    record text NOT NULL
);


--
-- Name: toolsets; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.toolsets (
    name text NOT NULL,
    revision bigint NOT NULL,
    record text NOT NULL
);


--
-- Name: totals; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.totals (
    tool text NOT NULL,
    at bigint NOT NULL,
    metric text NOT NULL,
    value bigint NOT NULL
);


--
-- Name: vectors; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.vectors (
    encoder text NOT NULL,
    hash text NOT NULL,
    embedding public.vector NOT NULL
);


--
-- Name: versions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.versions (
    tool text NOT NULL,
    number integer NOT NULL,
    record text NOT NULL,
    CONSTRAINT versions_number_check CHECK ((number > 0))
);


--
-- Data for Name: audit; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.audit (id, subject, record) FROM stdin;
1	all-MiniLM-L6-v2	{"id":0,"time":"2027-01-02T18:21:31.862Z","revision":1,"author":"server","action":"encoder.switch","subject":"all-MiniLM-L6-v2","detail":"sentence-transformers/all-MiniLM-L6-v2"}
2	key_kei5dfq3yjpm	{"id":0,"time":"2027-01-02T18:21:31.95Z","revision":2,"author":"server","action":"key.save","subject":"key_kei5dfq3yjpm","detail":"{\\"name\\":\\"admin\\",\\"toolset\\":\\"all\\",\\"permissions\\":[\\"admin\\",\\"approve\\",\\"call\\",\\"feedback\\",\\"metrics\\",\\"run\\",\\"select\\"]}"}
3	add_entry	{"id":0,"time":"2027-01-02T18:21:31.958Z","revision":3,"author":"admin","key_id":"key_kei5dfq3yjpm","action":"tool.publish","subject":"add_entry","detail":"version 1"}
4	custom	{"id":0,"time":"2027-01-02T18:21:31.958Z","revision":3,"author":"admin","key_id":"key_kei5dfq3yjpm","action":"source.save","subject":"custom"}
5	custom	{"id":0,"time":"2027-01-02T18:21:32.045Z","revision":4,"author":"admin","key_id":"key_kei5dfq3yjpm","action":"source.credential","subject":"custom","detail":"a bearer credential for http://127.0.0.1:42009"}
6	tower	{"id":0,"time":"2027-01-02T18:21:32.054Z","revision":5,"author":"admin","key_id":"key_kei5dfq3yjpm","action":"source.save","subject":"tower"}
7	ring_bell	{"id":0,"time":"2027-01-02T18:21:32.054Z","revision":5,"author":"admin","key_id":"key_kei5dfq3yjpm","action":"tool.publish","subject":"ring_bell","detail":"version 1"}
8	melt_bell	{"id":0,"time":"2027-01-02T18:21:32.054Z","revision":5,"author":"admin","key_id":"key_kei5dfq3yjpm","action":"tool.publish","subject":"melt_bell","detail":"version 1"}
9	ring_bell	{"id":0,"time":"2027-01-02T18:21:32.071Z","revision":6,"author":"admin","key_id":"key_kei5dfq3yjpm","action":"tool.publish","subject":"ring_bell","detail":"version 2"}
10	ring_bell	{"id":0,"time":"2027-01-02T18:21:32.078Z","revision":7,"author":"admin","key_id":"key_kei5dfq3yjpm","action":"tool.hold","subject":"ring_bell","detail":"version 3: `times` was removed; `tune` was added and is required"}
11	add_entry	{"id":0,"time":"2027-01-02T18:21:32.093Z","revision":8,"author":"admin","key_id":"key_kei5dfq3yjpm","action":"tool.policy","subject":"add_entry","detail":"{\\"bind\\":{\\"ref\\":\\"context.ref\\"},\\"quota\\":{\\"calls\\":100000,\\"seconds\\":86400}}"}
12	ringers	{"id":0,"time":"2027-01-02T18:21:32.1Z","revision":9,"author":"admin","key_id":"key_kei5dfq3yjpm","action":"toolset.save","subject":"ringers","detail":"{\\"name\\":\\"ringers\\",\\"filter\\":{\\"namespaces\\":[\\"tower\\"]},\\"versions\\":{\\"ring_bell\\":1}}"}
13	key_k42wmhoymsi6	{"id":0,"time":"2027-01-02T18:21:32.109Z","revision":10,"author":"admin","key_id":"key_kei5dfq3yjpm","action":"key.save","subject":"key_k42wmhoymsi6","detail":"{\\"name\\":\\"ringer\\",\\"toolset\\":\\"ringers\\",\\"permissions\\":[\\"call\\",\\"select\\"],\\"attributes\\":{\\"team\\":\\"north\\"}}"}
14	key_smdqmfiucae7	{"id":0,"time":"2027-01-02T18:21:32.117Z","revision":11,"author":"admin","key_id":"key_kei5dfq3yjpm","action":"key.save","subject":"key_smdqmfiucae7","detail":"{\\"name\\":\\"former\\",\\"toolset\\":\\"all\\",\\"permissions\\":[\\"select\\"]}"}
15	key_smdqmfiucae7	{"id":0,"time":"2027-01-02T18:21:32.122Z","revision":12,"author":"admin","key_id":"key_kei5dfq3yjpm","action":"key.revoke","subject":"key_smdqmfiucae7","detail":"former"}
16	check_6befc0c0627b	{"id":0,"time":"2027-01-02T18:21:32.127Z","revision":13,"author":"admin","key_id":"key_kei5dfq3yjpm","action":"check.save","subject":"check_6befc0c0627b","detail":"\\"sound the bell\\" finds ring_bell"}
\.


--
-- Data for Name: calls; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.calls (id, status, deadline, sealed) FROM stdin;
call_23f213fc102eedaa78a10f92	ok	0	\\x267746237780a66a8129fbf1540dee86df295f733d8b02ff74b748285afba8b3245c10d21ef9b0ecced6c751da46817b0fe75659a35ff0e35033c51912258d0b187b9fc379fb1d1973b97b75c12a397c5075c7e6b94b029fa18feb280113487aba9948e7f102f37ed03aa1e9d11388785a8a431200770db9296d0aa8b4a4aa5efc8e05d8dd9b778b49b66d679f1f62a4247b5a047486ab8cdb2bdfd603d6669fc95592e405f2522dd59b53c70458f494377aa0f9718417c3b8b310ff2174cf5b12f49a0b45823369f52a28de29b8ab2c68e2d26db0f1cec1840156237c776be4bda8ca507b14c33286eba952e19c96cfb1a2d29a9a8475b5572fa2a0aeccf48a902c7330f59028f9a683444f5a9167005904fbcd573dafcea47af48427fac8ccc1528639bdb6c996124ed5ee38153a60bedfa0bf3752cb19cd9284140fae0d3e0081c90d64283c7e2fa4c562021caca1f12365f25049f94dca2ce4442c094dca251c87a3289e14f1740edb2cebd0a25ed2a0099f2ac0778b1c746c28ecc2e67420aa68607d2724db8983ab026dc2122ee26b119e34df4077004b84ec4e0a0f822be5e15546ccecfcf497ef01430f62a8e94299c5e98e0f9bd9081e4d6d480fdb2f706d0b0b695d0671b8fd8b84c113693488fdff0e
call_ciuzcwrumoljop7w6tq6lw4p6s	pending_approval	0	\\x29607599849ce9303c34631e875435f3d0565dbbb5319fb4efe2b2912307ee1e937c4ec9e4eed0cd89b808ec313616e09d8aac2b43eba3d0ae0cb228dc016d249e90865a80e5fc5d4deeee11b3db3add3bed0e8f59933162468a76b1fe0efb3b00524c6fabcb97556b0ed09a8aafa1461437933d4a2d66b5e21d86c6edf17e51822753df58c4eae3f511e60003d55717a9ba49e10a80024042377be5602a6ba47fcdfdf974f59f2000b3de20da82f15a596e7bdc076b6e37c15cc29be01c5430cb86de337de998921f6fcdac995150736face7c1d8d18cdd8abbda91f4a09ecd3dea7715b3624098039fabb0a911d6a0419900a2d1c1171550c830287957867dafaf4adb6562d22d9fd29a83e8f78f8c8240a0a8e2127e63e0324bfaec8addf2c6a592a59c19ea3287df3dc5db981537d8f0a131f9e5466bb0e32bef3edb029f905f045cfd934e015cd62926201735f5714e27e0f3941ed8f64d21b5efc9ce34b5f7d7001a5b8861c3047b97f13e980085943ce771973fc0b91854c3668c7f905c68d2b8ba9b55fe7af9a463d0c31a2f8e8fa604db48dd01ce9133fb6b7225c2ab2f43df523867fc2c651fc290089ed66500f821c51ddfa6395df2c097fc333f63c103337906620f564a4d7e
call_180019913fc422c677d08c44	ok	0	\\x6483022ea4c1dec9d9afe83fdcf9b66abc54dedeab3d538033e6e392a120558685639953578865824220230fed0b701fa1d749fca2d27d5c0254b96c4e42534d4aba1715311a5a39e8293316882f4c06c71db99b0b60d36e316d5af914dc6d80e9732d44bbbc715d18685eac2dea0cd90f6d6a1bc1fea4433fca8a09d399492536d07181b612a89ed99c9700da01a5b460a8ebef747fedaaf6d348d3ee567327bdec2d52a829aa3dd3016bd2313b6e517aa7a5c1e23793be337eeabecfb9d11146d151a93e5851e71237f0d57c7b436925170b20fc827618508d67d47cbadc5e70e1a9882f1edb89ab9bc0fbb255507b4fc0d109e731c0e11116df64ba9d981622250b0d9904bb11b9d0fd7acf8faa8b53d8a27503ac0998da88ea90a6ffa31bbf09ca0b8ab4023db7d68d02f3b0fb644cd4fc246fc9df78b7afd82054b33ab5943e4344eb4c374c590443129d870bf1049bddeb953e55c06116df100c4d705a7250bd4743b6aebd152f25543c82f5f7896e10054282228be795629e7e42c4954364a8bc01a357ca397108aef7930fb1f9bbb503f97f55b6b60609d3197a25ea186e7c57a871fff7032e51b6f4d580c24725e7090df1285c544679396542c4befbb9911b727ac1ab016ce71c651ef1b9818ae134f1da0a6c64ade547cef97cd1e3943d273dbfe79f36c423e0ee672a90de0f55f85f70047330ea5e64c1ab8af277f7dbf57e7e4c6a5cc6e18f03230b2fc31e0b734c58cf73b90dd23e973833104399e6e9411cc5f6c3782696d6cc59fb7cd5209460f62828165222d46cd84890e16b65363169b4bdfc17a85a5095fcfdec53
call_2c440c659dfbe7744bbf3a69	ok	0	\\xe66ca4615a78dcefd415806a2c2299420d21662e60179856131e7d625f8aa020fac4ec5513f08cae9cc3c9fbb372d3c2aaaee7ddcc955efb54a7c84441a6d7af2ab65d07df6d2abab659beec3b6cd9e409aa7374816c24fff6dd794de714a5f62e2a163d35fd890f73108c213d1c6c32d585c4fc464eeaf62a1b0a452e2c136f2657ccfd99d460d347ce727ceb888035b50bcec8b93117482ba020891592cf7bb6b3e889d58d930317faf65425070f89a265f5aad34b78b13cb0fdcc38d4af597bb4b222b1532e00896a144c80a92f8a14887052f968a040d421729aa2b17ddc838ded12d6c6c09b354aa5e4f2973720bafa20894451016e133f5bd69c5c9354d690ef426d4997a182a19c7cd62e0abf0c63ec8e3953b9b0e244f32d7197c69a0743d1ee5f9872423caa7578b0931a9877709f3c76afb0fee4ebf8c7399141956144a43b407550127919b477a14f54528c40f3909aafabb8f77ecc099ec47556982fc43782d61e1647a132d45f59a1d8d03a0ef40e016c413c2d04e6f8bd40d6d2589436d0842aa32cbab0f2c5069013384d56ffa4f3f70e828c2855e92cd8704ab86e2f783ad47636579a8fe3308e64a932ce63722838e6c51061018afd96cd25e43ced940f04bd018320f242fed3275efad518e9edffb00762750bb4f01e705e2b01c42261510df946c99c79543cd41dad7c03b1468757e4f4c411667c1376ca48abe5a1e98ac80a66853d23266585a56bb505ae93d1c873eaf8318a4a6511b7ee53ea85a290a035af69f6bb9b40c3f328d14ffe12a85183ff7146688f0b0ef7c594a12ede88b3894496e3
call_fd41b4a1892d0b24b2cfc363	requires_action	0	\\x497ca7969468041af35626f3e6e92dc44de71c1b9c33606251f403fd60bb53d3fbf3f1db02828cd9b23936e6b1e569cb0a8fef26b903229e09665b1fab1a0fe094860a991c6f00592d85727f776b989483dcb2dc361faec0728dce27de479f6abcc476d4e77d63aba38660aa7ea7db8e18b410e0f421e9e60afd69957dd35085c6cdaea6284a22cbe9703056aa804e61ef77eb65d0c2c7f08b46acecef4dc8eb661e1ea2a1f27fe37e6cf499f29d271753cbe4781f86cdd5f35ab82adbd3defca863c37afc10bb10d8f2a0ab99e02a8d0fdffdfd3225c53eb83ff1975a684de167c7283c693f6666c83ad703826fe853496dfaac5c5edeb2926df5af15827173b77aab742a194e0cdf4e5f4a1e5917038355d11cc7135a3313f328cd6229e6699c0428a5f6298aec6855703f6c33b006c449de840e4659117cd9513394c29aae74b3f081f3b2e85747b7f02c928ffc6a3f68736fb59bc17b74497082fb7186b2005f0e460bf1b921a7420a993b00ba3d335dca6819e54d626c21280d125e0a15fd1a5db1f12ad9fd307c7ac0c3e219c01a324d912f6d201623ffa9c3025f8671d5ee4fa796e308a47e98e31fc708d81593685a165fd2122a84c5f85903454952bdb6306feaff6bfa8da45cc933270f2e774084391749416870c7b9522ff9e7ca1b2ce12e61990b75725d451a6201c309a5d1ed79afce4350b119093ec02b0fbc72e3b58f664dae52ee31560339cc4d87009911bb1fbfc409613417b383dc51ab49c2909172966c3a4e4533e5fbbd916c8a85331b5d431e45137f8e04fb7517700937617070e465dfa3b0823e56411dcc419c57eb579548833605ba14483e00dd0fcaec8973
call_d59822a2b5423f110179f8bf	ok	0	\\xd1db162b857d840973008291ffb453acaa5f6acdb13151debad281940f3f474f4a2f94830262db42cef4c384ef94fe60ec55d49f5d1759a9240627f4d3b59b978ff3802c933ed74e2ff0d5d262f26a316fbb1c14bd7d5763faeb21589894587218c8f09a83cc8aa2bb703b5a21c42c267bacf7e7843dcaf3886e86cfa13f020f9f8c12dc1eeed1f215e7bacfc25f20fda4f8d773350883c254900f7951cda05a83743fe504d9d63648bfe3f3e4a23c409575907687ab85618e87ff7ff0d27ff0777cda705569fadf185a08ff9b8f79786c65870dad4fddebc542813a5e06581776867c08104dd502b241317cb79af784ccf7b198cebbc4e7002c91320e5b102f4e504da3c307ad7958c6427fe895177f3834315fe81b11c3ec76b53b4552e6173b05f65df05f2623156579d19dee2956d09831c27d420a79d5d5a33a926b6a1081cc5ef21c8478a213dbd8011b1e5eb350fcf22b7709f3997e99b0554e27be7e5978214f749150654091101c0fc8fd402feb4bff5dbc6216df345477ebadd61254b58364df30e7b7864b8622bdb0587837bc1b3df736d9e655e711d0132a7edf13c5f52493193c4a2ec327e551d65c5e6a06b1322c3f2c6312b7cd70ca3b16c83789a84a59ff456aacc84d20b53138632cfe1b3a2095221beb07afa82440271c60ee7781bfc393547948ff7f88b09ebb2a60fbfeddb0ebfa829629f265e2fc33d3504205e8c5ffdf34f540bc83b02989280a81d6ea0272e3fdc0f0267ad28152f2da966acb06f35f7aa9ccd1eed4f9a999
\.


--
-- Data for Name: catalog; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.catalog (id, revision) FROM stdin;
1	13
\.


--
-- Data for Name: checks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.checks (name, revision, record) FROM stdin;
check_6befc0c0627b	13	{"id":"check_6befc0c0627b","query":"sound the bell","tool":"ring_bell","k":10}
\.


--
-- Data for Name: encoders; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.encoders (name, revision, record) FROM stdin;
all-MiniLM-L6-v2	1	{"name":"all-MiniLM-L6-v2","model":"sentence-transformers/all-MiniLM-L6-v2","active":true,"configured":true}
\.


--
-- Data for Name: event_logs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.event_logs (id, batch, at) FROM stdin;
H37WUGSBO2GU6C6PZH3XL5GK62	1	1798914092243
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.events (id, at, tool, key_id, run_id, category, record) FROM stdin;
1	0	add_entry	key_kei5dfq3yjpm			{"id":0,"call_id":"call_23f213fc102eedaa78a10f92","key_id":"key_kei5dfq3yjpm","tool":"add_entry","version":1,"fingerprint":"e73d1437ac6f556a0ce29a81d324e29e","start":"2027-01-02T18:21:32.138996725Z","duration_ms":9.511,"attempts":1,"success":true,"output_bytes":21,"upstream_status":200}
2	0	add_entry	key_kei5dfq3yjpm	run_9a5c2df4cd9d77c265db8121		{"id":0,"call_id":"call_180019913fc422c677d08c44","run_id":"run_9a5c2df4cd9d77c265db8121","turn":1,"key_id":"key_kei5dfq3yjpm","tool":"add_entry","version":1,"fingerprint":"7afdfc5eb015efd4c5997f0239a92cd9","start":"2027-01-02T18:21:32.163719999Z","duration_ms":8.802,"attempts":1,"success":true,"output_bytes":20,"upstream_status":200}
3	0	add_entry	key_kei5dfq3yjpm	run_1078c0bf840f73d2a714278c		{"id":0,"call_id":"call_2c440c659dfbe7744bbf3a69","run_id":"run_1078c0bf840f73d2a714278c","turn":1,"key_id":"key_kei5dfq3yjpm","tool":"add_entry","version":1,"fingerprint":"87432c685b25e385f4796c694dc007ff","start":"2027-01-02T18:21:32.196253127Z","duration_ms":1.782,"attempts":1,"success":true,"output_bytes":18,"upstream_status":200}
4	0	ring_bell	key_kei5dfq3yjpm	run_9a5c2df4cd9d77c265db8121		{"id":0,"call_id":"call_d59822a2b5423f110179f8bf","run_id":"run_9a5c2df4cd9d77c265db8121","turn":2,"key_id":"key_kei5dfq3yjpm","tool":"ring_bell","version":2,"fingerprint":"6f81772d46a99495ea767414d909f0da","start":"2027-01-02T18:21:32.179482991Z","duration_ms":37.378,"attempts":0,"success":true,"output_bytes":9}
\.


--
-- Data for Name: feedback; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.feedback (id, encoder, tool, key_id, toolset, key_limit, embedding) FROM stdin;
1	sentence-transformers/all-MiniLM-L6-v2@int8v2-1a68e62e827b4e19	ring_bell	key_kei5dfq3yjpm	all	50000	[0.051075216,0.024541324,-0.0703547,0.004219892,0.10304827,-0.00067938503,-0.019859081,-0.06763571,0.01811876,-0.03616787,0.047684085,-0.027389282,-0.04949449,-0.019918077,-0.013577417,0.048213802,-0.0222101,0.044565115,0.097677566,-0.024584783,-0.050050072,0.0624132,0.08975052,0.03728158,-0.0035862597,0.017450945,0.09668288,0.017034989,0.019875119,-0.040505994,0.046761315,0.09696228,0.04684162,-0.07162245,-0.029666139,0.17365226,-0.006795949,-0.009955176,-0.03356997,-0.0074119703,0.04458526,-0.07503553,0.040309496,-0.025308296,0.012217712,0.006182641,-0.026423926,-0.0033823152,0.05512599,-0.023006072,0.015527664,-0.081420384,-0.05991795,-0.056477822,0.036357425,0.060985126,0.007538759,-0.025871972,0.093254045,0.045233775,-0.057770897,-0.018652253,-0.03076009,0.0046474608,0.08344772,-0.015789393,-0.041006967,0.022323573,-0.031561166,-0.09306206,0.021473445,-0.036377795,0.043484796,-0.07883283,-0.060561866,-0.038046967,0.008333975,-0.03738191,0.07330873,0.016835097,0.00051987194,-0.054104663,-0.007598872,-0.08160977,-0.04870323,0.005206555,0.035417832,0.030099565,0.052742433,0.0083456775,-0.05260194,-0.015261534,-0.06107612,0.06823287,0.010854757,-0.018076515,0.005979872,0.014866763,-0.094091825,0.1343979,0.06538734,0.0011166281,-0.05927782,-0.04722185,0.010906064,-0.094919965,0.03665679,0.029046485,-0.061000165,0.00622234,0.03274013,-0.049915,0.016667115,-0.0070604384,0.051446535,-0.061867435,0.06332529,0.07953236,-0.105820276,0.060621306,0.04626566,0.051058467,0.0021710277,-0.10823091,0.016888091,-0.032723043,0.027381642,-4.5096966e-33,0.027315108,0.0429629,-0.122366175,0.06300354,0.11397146,-0.08271897,-6.571991e-05,-0.0013982159,-0.023781996,-0.009941321,0.04430565,-0.009136108,-0.06485161,-0.07592607,0.008666216,-0.028993651,0.0012078965,-0.03393154,-0.001940696,-0.059309956,-0.050637025,0.08732998,0.03205147,0.008706203,-0.016658956,-0.04175422,0.0021441106,0.0096145645,-0.031175353,0.042428516,0.04021354,0.022964181,-0.02804637,-0.028857376,0.021128096,0.0052252114,-0.04089335,-0.038638834,-0.083459966,-0.021582255,-0.07062976,0.021164589,0.0056190635,-0.018957684,0.021478917,0.02307644,0.074741356,0.054780107,-0.010955724,-0.017326102,-0.00038101408,0.0074785673,-0.13421243,0.043399174,-0.04322707,-0.034911685,0.006766351,0.027403347,0.03857287,0.0067947423,0.0032575813,0.025593167,0.024345662,-0.03117215,0.01356387,-0.050199226,0.021541249,-0.038114358,0.002214784,-0.026820738,0.090436816,-0.05016868,-0.00087157154,0.022162402,-0.062014535,0.06281721,-0.0056199306,0.0042266054,-0.06195852,-0.053550817,0.12645474,0.047224347,-0.07013976,0.081998415,0.07972048,-0.0130308345,0.0222753,-0.008448918,-0.09545285,0.020389576,-0.08117655,-0.019608654,0.16545443,-0.057736803,-0.0010305488,4.648517e-33,0.062155336,-0.036044475,-0.05370213,-0.030014334,0.037448615,-0.03723143,0.03772661,-0.0053161723,-0.047143452,0.05080163,-0.12346097,-0.028704632,0.015701804,0.05366439,0.042287078,-0.04201724,0.12070834,0.07102632,-0.025454162,0.059989143,-0.03273295,-0.0019254921,-0.037030403,-0.0058920723,0.033605907,0.11490972,0.0039922753,0.021046434,-0.094752565,-0.025575621,-0.029447563,-0.07954771,-0.00027502992,0.023254212,-0.04451954,0.09601989,0.072904475,-0.062742144,-0.054530878,-0.0011377243,0.0763668,-0.0074621537,-0.114872836,-0.0044870954,-0.048283294,-0.021724122,0.009883135,0.047711786,-0.043235414,-0.006987571,-0.018615127,0.099390134,0.0047009033,0.023190627,-0.034787577,-0.022312602,0.07853893,-0.0419901,0.068153016,0.0039116708,-0.035640635,-0.019942375,-0.053779982,0.03103943,0.08958811,-0.018455131,-0.025252737,0.00975534,0.044648807,-0.0028849114,-0.034094747,-0.0024159052,-0.032323197,-0.055521935,-0.039450772,0.0444078,-0.0019957344,0.05996896,0.022143262,-0.07040268,0.051288962,-0.16623473,0.009589851,0.06975049,0.043439034,-0.019429661,0.11032495,-0.0045005674,0.07354423,0.035255115,0.02441394,0.012400256,-0.0030802698,-0.015590504,0.010582622,-1.3161707e-08,-0.074889354,-0.061466616,0.0068205544,-0.0072664707,0.033149093,0.0028938956,0.025267605,0.026659723,0.016639417,0.1502059,-0.006420763,0.08716601,0.05594045,0.059789468,0.027114457,0.040170614,0.0010624143,0.012452575,-0.062057585,-0.04340592,0.043043416,0.013183929,0.021740315,-0.018018749,0.0025135044,-0.056074996,-0.06603024,0.039286543,-0.0053444016,0.044717073,0.0031634278,0.041608393,-0.023702165,0.024233801,-0.07367351,-0.019090494,0.057613883,0.022632647,-0.021554612,-0.015423184,-0.00045778503,-0.0070750127,-0.010027236,0.010690792,-0.07829897,-0.01101214,0.08800122,0.042338382,-0.021963207,-0.018722232,-0.022953633,-0.03370653,0.041542407,0.053418674,0.060249057,-0.077433914,-0.027437065,0.049991462,-0.019030616,0.028017225,0.01985806,0.044559743,-0.051574744,-0.08324109]
\.


--
-- Data for Name: feedback_log; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.feedback_log (id, last_id, epoch) FROM stdin;
1	1	1
\.


--
-- Data for Name: keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.keys (name, revision, record) FROM stdin;
key_kei5dfq3yjpm	2	{"id":"key_kei5dfq3yjpm","name":"admin","toolset":"all","permissions":["admin","approve","call","feedback","metrics","run","select"],"hash":"14bf468ec2c01fd47379e249b530acf9c21a99eecf00a4956cadc3e4c165e0f8","configured":true,"created_at":"2027-01-02T18:21:31.95Z"}
key_k42wmhoymsi6	10	{"id":"key_k42wmhoymsi6","name":"ringer","toolset":"ringers","permissions":["call","select"],"attributes":{"team":"north"},"hash":"618b8575c95a295bec1770b1e7b44118528ab3edeedd39ee3ef220814536685c","created_at":"2027-01-02T18:21:32.109Z"}
key_smdqmfiucae7	12	{"id":"key_smdqmfiucae7","name":"former","toolset":"all","permissions":["select"],"hash":"1681385f72a451fb15ddd7f41021c6c309783f475426cc173888e96d0c9112ef","created_at":"2027-01-02T18:21:32.117Z","revoked_at":"2027-01-02T18:21:32.122Z"}
\.


--
-- Data for Name: leases; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.leases (name, holder, ends) FROM stdin;
\.


--
-- Data for Name: master_key; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.master_key (id, fingerprint) FROM stdin;
1	805eeb7c6e0ee5215f2e2320b3c3ad30
\.


--
-- Data for Name: quotas; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.quotas (name, ends, spent) FROM stdin;
tool/add_entry	1798934400000	3
\.


--
-- Data for Name: runs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.runs (id, key_id, session_id, created, status, epoch, due, summary) FROM stdin;
run_1078c0bf840f73d2a714278c	key_kei5dfq3yjpm		1798914092194364	requires_action	1	0	\\x872ed67af6716aa0794028fccfe8d0eeca6aa3279f87e6defc856b3828314df67570da011ef7f5765e378bd677289a9c66437cbe119d4ea52c4f8b1cac8a14e9b3e9d50e3290103671921c4a7281824c14f3d98045e46e6452292659a0e689664e26e2f8b4eea5cbd2292b667ddee0beb70ba67b1d1515b937658295898610044a9742463b61b940f233aa10b1ed360d6ccf227b05c22dd62076ee5cce97fb6f7bc68fef5b033dcadf277b024018b3a24809e27893db1c95c0f47477b541cddcad398353958cbab0024037b577acab7997d05528dc34eeab954d233fffcce6cb78d020039724c2996b6754d510aa413d3b7305ff8aaa7cb23ab3337588a458a8f3237e83324dcf2aaddb0c1e090739405311794e3dbd3909a76c7f61b9d670d4e6a37771375055afeae3c4bb78457e366c5ec35203ebcb93d94dd520d79d7a627c2e38255385fef3d8dff36444df04099d7f5d27b2be2dabb33e5da1cf518f7c4e451a24afdd8d3de3cbf2784939cf76558d93a2b6f3e22e5548229d29547d12d199c259a959992ef8a65a82a361a2ff98813b4307e96d475a014ca48e425dc65f9777641e44766eda8ac8eace5c09091e5c9a87f13ff1937e4b7926aa10e55b49baa3d3808e6fab1bcf96c303782e44b83779da234aa03c55d4745bbde9e7c85d421c5ceceff737e6971d0ee71d6f5c92b2fd8b0761df201ad5592f3c62a3818ad9b499c671a54d55d958f5284ada6e91a933a2fd79e22eccac52e14afeb090b24319c3fe11ea98100171099f8fdab92454777e5101cf640355fc3495fc2d16
run_9a5c2df4cd9d77c265db8121	key_kei5dfq3yjpm		1798914092150148	completed	2	0	\\x422b71337386553e8b008c0e98de5ff772911f6a4517d74d769e1c4b2c75f107d28dfae7b19841c46fe75ac0974dd383b9d2a5f75aad903f41208d94d5ed97a5addc990938cdb2dfe67c2db1a6fc67170c6209829e679c1630c6c7d42c495c0957f7413e6aaecf51ad09b34e4b9b8f82370bf760be3a0e78db4f8f6159dedaedf1a552c30cecdd3db40c920cf001326937799013cd08c5206ae217f5cdb6c29747aaf37ad0d2432f1af21bf3d449cef63f0cba9cf0d374806924ed61ce49c542cf7bb33c10e8321398e30c10781ee6e226ae04449390de78b94a258a1133fb898124839fb0a8a822d563fb9e18af92a883017ecc01473f6bfa23d7e4dfe2f739b931d5b16817935d68283a0ef39b3e7d2ca30f8403a8cf4627472a3e26f462a06bbd7485b6cbc1e1ec1a35429f26d22a0ce057568fbd590949b4015363df8b027e3b054e1bee38c9fd2e9b8e3f0d0f3754e6433d3c16b03f05697966b94a9d47eb1e72e67b8721c9710d463e76ae1a58ca539cfa004c3e20a6061b330bd0943c73521364d70c0e32064528957aa345208f9eb43a9c079783d1fb8cb5eea6b0709a4c49e25b11d1d0b60bc2a99205fbc6bf09bb0f2046f9326868dd7ab3846955514b3a7089909ab074064cd0fb5f55253c808930354708c6422a57663494ebe993dafff09385fc6eacc007201a3ad8902d8c4947064292f11533b7bdd84cf9fe7ab11ebf875061479da83043096068855dc7c5b3d3437be39728f938de0c02ffa1dc133c79ccedcd63ab377facfacfe2e05c6513f82a7bf24c76c9f34c4311a2e5a5be27827e46f5b7ba2407896a18858c14bafea3a849ed
\.


--
-- Data for Name: schema_migrations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.schema_migrations (version, dirty) FROM stdin;
1	f
\.


--
-- Data for Name: sessions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sessions (id, key_id, key_hash, expires) FROM stdin;
\.


--
-- Data for Name: sources; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sources (name, revision, record) FROM stdin;
custom	4	{"name":"custom","created_at":"2027-01-02T18:21:31.958Z","credentials":{"http://127.0.0.1:42009":"cPvYcG/Rb6VcQhu9QF865tHWcdKuZNTqyYDrGV4BwVkTGXlH3aUqORgLPW3KenBhr21SPGLN5mUuV4XUP+lEiD8k2OVD36/4yL0Z6sbcZegemAyOA2l3QuQGVd+bcAKwUVm6UO6D8pgTqUWH6p11JA=="}}
tower	5	{"name":"tower","created_at":"2027-01-02T18:21:32.054Z"}
\.


--
-- Data for Name: steps; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.steps (run_id, number, sealed) FROM stdin;
run_9a5c2df4cd9d77c265db8121	0	\\x2a15a2c70e3ff41594c55e5788c9b684eb9a1ad919b86cc92aacbf1b20972793975aaac9a5d630dc1f5475a1480dc6b01ed6ecee2d713ac3f95f03e14eb70f950097a5417e124c8d8824513e6474302fe35d2868551d17facc4eb7ab0f7f13bec8f1fc6d72e8a49969c7f77fc2c1d57150d56495f145f469e19afea46372bc733c10c5f1ec53f8146ace456fca3700026440e25ee2d7908b466c17c59f0573f8aca5562872a5187369d7bbdb686b8f4aa49de7144d3ab57a0df5a83011f7ff051b0b19220ae2308c38c73c7fab73646a63ee5cbbdc13e490148d701d4be8ca5137eb84a9fb912b3821a34aea9ed6c8c3ac35a03dccf6f383ad98e3c03ce607cf7398d737a0fd701cc927e937ca632da8f47d86ab4fbf715083627fea672c08004230885ddcee01923c2feeff76937a9ac2a18b775f6d21cf30858b44f9747fe7998da785b8f25de7b8de63bdef523d6fe28cb49a972139fccb2bebe1fd38870ae2ba869bd1b56cb125fd4edc454b39a6cb0cac5860ca5c027b373cc829f3f6845a8fe286dd32aed562e7f7b3745017b0e6bf5767547abeaf7cbdc9ed332c4730349d82ef6e1976ac7df8c100112243048ce42f2ca1b01c3c62c6f544d0ff22a21d02e98940faf4daecf840e6a6bb397a5251545e819c44af8f73c697cf34c3a5f19b8b2b6369cd3e4846dd81c429962d67f77c2609de5793a4599e61bbf1510d74a5c040ce8188bf04ec3601baf3ac514b21e5c1b354295e9cfcb7621af29593eb207018f22259ce069c6f6a62ea6dcbfd3bfd56d2c406318812a6fba8157647f2096d8c35aadf3e3c95b5b7697a48130cbf0271094e684bacff2630eb3f8a10a66683f4abfbdbcbf9673277e60ec00e5d31c98ed5a1c670c47945d05c8a106949ce7431d05c00bd400c76bdbd241dc577e44b9132b3d56887d5e28004833659b0c847c51ce349350c6fba35244ba52f4c3fbcc774f8848df39ec6fc2da32ac32a751c0f29dd06848b7a62adef57faa6c22229353dfc86c075b0a34c8a3c256f75d45aaf8c14f9e25ee7ca21e493b094797c865f2c9d79df63d2921ba9ed7f5d69d6eaaa121bbc061c4a7c6d8fb47a2e0ef322abc9cc3405f078767593efd634786fc829e3aa1493468eca96f803de3ba1e79dfe27e880015be386346c062234c62c20f69eb341dce5a0159485befa0d9fbe1527445dae3bdfcf7b839a0f8ff260b15fa62ad56dfaa58892251b1d31cbe09e0d6c394338c089d2d0091f55105f3acad18387595a4c0ef05050e665c1d0dbf3dbbefc855762298e56389de4a82deb4f4589019de2aceb5d1e2b911b2d694c1c2194c3871a803d855a11d1a5ff9e31a3a9cb5ee86b67da276d0cd697d00ee0c102e72414ee9390f14b8f78e96a7e85a392862497c3961d89d12afcf4124db50321c5a2100c04e347f50599fe21ed4237cc3f71e0cfda6edc5b7fdc9526d012917cdf23ad8f21569674d9fcb069b0af9fbb0bc31e2b88029214c71c931ad98f0d6b370fa0c45c3169acff2183f39a7138d77720014481ebe09040cf698a6a64cbe120490848fde6b19cb1ee5a0d35171f38522836f40fd5c0be222408bff6cc8dc0809ad89f1106e5a5f74572edb3628792b13b8107e629e6e1fa12c2ccd647f96aa9458cd78215a7800dccada104a87e80d2361046c9a147f9f7b05770f83d54b0bc929e5ce41680be943e56ae0633b5cece777312e24cf1c8ed586ca957347a1ae633c48d5ae7c539922c8e75e6069d89edfd6fe1066d81d284cc5c35ae0881c94d26b91f1f280abb528b000805a7a7adc8e77ec4332be9dfcadea1d5812118b16da266a0d085509cd1d5bae5fc7e93f0e0ac66c6cf761c88f5e498e944ec045c884622d7ac237cdfd425c309b6ec08b622d9c6266dc3e9dbb886714b07e5371b60795a4233d82ff46c07ebb7f3f1765a57a01a77e9176ee59a6b923b8b068df1d63b729ad2150c9a30b737ce1753869713ffe703e0d15ef3d2b6401d96180226af58166d6e478069dbd3e87c89afba85500e3c972b9d7bfce0d08b8c43c17ee916f88d0b082fefc7f57e160a4b2182769ce038a73041b4dfb3539f06481b31922c219bde3011a02a4558b8284af29ebb640a2b1a3c8e35ded219ad6f76cabf83fe178cfa972e95969ce5ca02a41712becde2b61007228f7d1132a68d0621888832bb45a733a92feff65ea8d56596709fdb54991b89dda96234859f9adfe4bef83bec96b71d2f4c7f23ea9c4b331d005122cde19b2d8bdcc7608331912a3cb18444e210234b2a64fb83ce384a6e390f9af94029ae62bc821d2ed6ff00c404181f2054119336840a36c61ee87d619c58baab836d050fc32ebdc7c1305b1342c3826a51f1ad94676443c312fc279f468d7e368e1d87bf8ff7ddbcedaa5ff7a02266f3487b4c201a93616274106380f9297e8b4d86f620f37510faf48227c39381aa3738ad8572b177317fd54a4a8647f94dbddf02f10d30795b26ffe587fa49138e1eb3443807e03e87ee10a9eb34157c968cff32225e889e9f77bec75faea18b81ee68f42fbddfd4028c6fb4175f27f7d6a7d54973b3a5ed23b22e750b3a82b541c933ad99dff59b1939dba44a29758c797a51068033fe13bd3fd2eeeb207c316104205152ba1cef4df23045bc8d44bb8a686e13c3924e383278c3892ab73c2f04780943296e0d77f8aac9bc7b5752cf2ceddc349020cd6a8e83167725bd700b50af30e2caef9d642b198cc1c70bf15f9e446c40ad337d55f3041ea8d944809f90ff29ba0208264f196eb266154b7f8e166b68454a80d975bcd4c2eabc15df65bf32b9375a935c76bd5e2de15bcc2defcf71ba4de0d7c7be805c9101e5a43bc9738bd97e7e079bf69bf184e0436bfa9a9421c9756305125d9046cfbe5a23a2fa899030f4389f95a60bea3890bd6d1115205d811505bee5af531c06e20b79abc6c6c42f07dc1781f360ac0a12674b1e95a93856ee714f7a805426ceb59bb6c4e752f06b1821ede616367059db48e25933f825e19f6102080aa5ff5b3590643a072542c36de18fa61a301b67a8a5fd066d873d49289f21b39e789a5c20676d2eb1b004c21b2a7e905b34c5bc1ca8f31f7b84ff353bd35946b836cef1e20a9fa1a66dbaf3cdaa7c82b06848437509757e88062ea3f742a534f5476e9d0dcddcc26d25caf7b8ad7e0c53dc97da495bc30510acfebc341c57abfe9841a518ef8aa3bcc210d362b5cff312ef23bcf152191125f2644b64a75cfaaeeb3b78d1cb64dc638b535aad420f2500bc56
run_9a5c2df4cd9d77c265db8121	1	\\x0f2a57b6d4816e0642b16813419fc17d788b971c105879e263c07225f979d5834c4b9be7e7fb2b2d8bf977e8033f067e553b774083333a5c8c16b4e11eea8e9a2c3dd5de3cc2fa9c64ca6fcb3be0619967ea4cfb4135c5841322d18f20b30c65beb4552332aed0485cc43137e80ce2f3194ce216452229e5ead62db71776b7a13dbd9a56d245dc80aaebd6b564e31aee767ec659dc827224b9aa957ad85b3bd652ba1aea0abef0de80c8ea8eb6b872b047e359bc7b43c5b13f2ec5c90b903f4b45f89d5f7be5555023eaefa468498082f6d52bc6b3e143257d4fb94c4a41627774ae2525874ce9f35f5857830eba85de4164dd405e4c37cd938c308aa9b52f9a870e55a9a2bb745485910dfde8ed0f75a11b67cc58c3446969f58cb85e6d5c8fc1339004e5e1485c4aad630c2f17f775e3aceedf4748a85808bbb8b4497d871ccd8ba7bf81e7b89fc6a37a4cd6cbfb92f93ca4f1f2c914803b3677709e401e07f157b9977b440997faf3cab148860e1f3eb3cb20940dd1ac95bfa3d0569554c3c6d28c61a6edf9b8385f6b861f4c080c76bb3e02263261d42ef25b036ff9fc627d599b50dba9abfb183e5aa9d649537dfa3d1edb1631916121aef6dc20ea2ae28ce1644d2778b4e3ee68abbb994b246d79dcd94aceadad0447ead7e5762d56b4dbab1c10ef17dda75fb47be40d12213fb2cabb2b9783d777b6e0f72e273cc88ca7368e50696fd823b7d578fd652eb5c9a3c75aa7d288bf55c253f39bd629dc2dc43f7beea9fa5b0760a899a159fbf59b300b09a4269d67f601ff770f5c94f43358a438c4cf3ca339268832e7fc86dbff5efdbdd28eca12f7745c7a6b7cd6973298bade6d9c5d78839855e18c6ce88d6b03dc89a1387609d2208c6f0ef1189af38751c3591095d0a5f65bc5990d4bfeb86d65df17
run_9a5c2df4cd9d77c265db8121	2	\\x4a0ad77b7b5aaa04e48c230077c613a9075e369853dfc8d2f44427ddd05693e9c8b27807f62f382fce11769dfb5dbf681dd9622013ce6e9e5fcd27b9b1d771c1dad0d146f03edd999077bb5fbe17afda4ce69d8708b801b0599c06f83a7a4b687768d3ab4c71815f3ec7c37d9c7bfd2925169360bd09c984fb959c8209b992219ad5e2f06f42ab9ed83262bdfa2e1b6123cc6f775a98a7aa2579bfa077eac04ec59e305e3cbbe7773c8f0e4513cb7ff432e900f338523dc63280ce36b54b45ef5307fdb5f790322890ad2401160d0a9f5342f05eabbb215a661c44bb47247ae6bc7b8bcd54ce7daa46183d492ea079cb979acfd876a828a17eadd0d8069130226a6c78923dd84049fd7cde6340584298609a6fac5a3bdc71ddc2212a5490ce7359734d65d293a5f05a14aaf065f86e9e64811519a815d83e1d3c7197a11deacb24ade6e9819a3d570f656343b80f1a2ebcf50460db3648881b03694f0786cfa4b717c7e2bd38809951a616fc49d6b7deb66ef71cc5fdb31a119d72e1794eae1fac37e8e3afa1e4cbe4a5
run_9a5c2df4cd9d77c265db8121	3	\\x33eadb4f114fe92ee3cc997f663475be17615d7b09e98f2ef7e2cfb7b313c697e9266c73e29ee96154855614558e99db245c2e7381e04d4db88f214420aaecd6b1d25341f2cfd5e3221675f720ef4508c1555bfef476f9dd76de7e3fb9b77d9e8b4b5ae0c2aaba9c617ea8c5c8af2886c14f67aef4ddf5e3f96fd4ff4fcfbf113f70ec88009db16aa8d86c3cf45325aff6889a19243ab210ebe62196a4d1c116ca7f0a006c09cc0162e99429f0ccf372eef0cf384cc58c4e083763558b3860a3fbdbc39059f7077516f1828c91195a86f649706e9f1bca1e471c4539286fbaa6ed760610bd5728b604b7e12065c5519ba2246d8786a481b3f0971d3be59aba0a069ebbe2e37827f200c7301bfc38b5ee615fd179be3958b1ceece6af806606100de924236db93165cbdf4230907adf879bde5fc6612579b826e65d5bd4cf8eeb717fe16240b7fcab847f2894b11556af783159b55a81fbfa12c851414942ce3d59c121896e5f5a002e1ade4f24e3b4cc1a8cb85bbe8865ca1d88d5b799ae1bed69ae60af0a2269a273899ab6e245376487cf489ad6ba3a5f0aed2f717e39e1755b8e4ebe15cfa58040414905c073aa0963ee506bb37b5c89e7eb60a5461022799e7c94f1f61f6b7bbb86e963e97a4993c81ae626b99576e6104da960dbd20ea4b90c3ab90559db742d4caba30a4259567224acc8e5c735c2e0afdd6f93c139f1eb3a65b09bba65b5d3512985bc5324c839ebf6561d03e7cd4b3dc32e9d347c38669543758815514c75a4c7a69d5140e75538e9f284997ec404f2ca55ad4e720120838bd57113eacfcdb6d3de83e42f7bb7285ca146315b998210bddb710ada2e775632a2700225f85e80d7c9eac7a4168b2bfcfadf7ea72ae11fd6b74f2afeefed5dea4810052fef346e54aba3a99a57616a24711a882a82d9ae5a40776f0478
run_9a5c2df4cd9d77c265db8121	4	\\x484cd2933d4f233adf529dbc72ca0dbc2ff15934321b1714b6961dbca3aa52d8ed26842409c8a0a7e5caa2d5d8787710ab70e5e54c82791c670323f9a586abd1df5c9f6d0c98a502d42912475a069a5cb9b825795fe4595d771f6e7708658c140b7adf2552b6d553cf93549ba031325652dc924171b67ed8069c6caaadf3efb119b4d633ef02f936c2fc62083526ec57581a72be1870e1420f1d65167fcbd5b257219ecc420e2ed8fc0ac41015f93c1ad7b3e87dd9fd83ae59d584c26a69a0b40497e777e70fa62faa399ff79bc32a85423ecc8d408e2287f76976370d51449a4dfa43b07494308fb03e5775e366cb7a53a4abe56db5a91df97fc22bc8d27aeaff2b3b504d8c19e0714c292db59aafe794ae6e3213f10d92f712b6014266203c1bc227485d2e9f2c5ffb5755c55cfc9101ed9d790fdcd540a53e21556d56f87bb3f21642409121264eaac710fd2017a77545be0368cdfcc86d572d53d540a5580bf9cbf5a5e217b63b68ec264405b2fe36f7f80f45c75b2475eccb9e8be7dba3e37f664572d75e333262245dc281701fa7ee399fbe82754a0d89f68fdfc81c2f2c2ea674c17769bfa10294c82d83
run_1078c0bf840f73d2a714278c	0	\\x056efc757f7fe2a0ad081f76f6fa5f36e64e671103a229ec9d4620344a74e54585a37517abf96191d254cfbe7d9305c3cf7db737f8511004f43bc6818d77eea0ce80ee584f4d10034fb527bcd24be886c637a83f400092989d6dcb691107d7a8dbfdef915b01aa589dce4ea57df8c15cc340c5e1fed9c9e82819f42540f40ae896a2297cc59a01a02cab6f8f6961687bb9a5d5b803b14f72276ee470410ce54b2ff1386c7a4fd06f9ce7005257824d721008a374c1591a225d9aa35081ec2dc8faa6831c2ac1874bbff8dd4e453356186888e9c169f4f0df698d5591976b417daded3ca1e5ea9237d917e09da91afdd7eb8d00ed05f48fb81814501fc9ac7881f2b70d0ca186e3abed0c30df61f748bb8a41c9937d44140b460a2120a8bd95c7e165103a43c07cdf759573a9b22da0d1aec3c914e4ee2bee9ef9c1e190fd63509c0508712f895989bf6a95451d2aef67b3e9961f6673728a9471088b709d7052b60effe498aab40eddad0c2f8fcb758e4c218f0fb1304f094a50879c023c1b75d03f81310cad079187f7e8a766b9d869bcde06c75c6bcb1563ec453401453c110cf6f5e0f5a15a56e99d79d342953d93243450d83521e6633ce9971ea234f825cd1f8100721fc4c2685718b8a97ecc0d5218b2e26d701338e5ea94333d9fd52bb7e07393a04238cef6896b9d91d097fc1f312a2207255ffa022f5d44c9a8f77aad6915321bfc98763273bad9b792d95d2cf4a54200e594eb7d66dd8109b66185fbf816854dc36bdca3a580554cb2f1ad15e9fffca15c8ac740347e7fcbbc12e347a30941264f1c9e92c1915a7a45d27f33fb712be00564c923866e673fdbe0120fd96f706b3b09326e6e6919216e58db92770a584afb5ef6696ab2acf35c0fcdb5eedee10627ce07fc3fca53beb9c52b853df13339a5653664230119ca27087ca990e2edab68410bad319305fc55025aad0d7397c9524d48d0be8ba4f80377a9732df277ae89638e14bcc64b9a0af148572d3371f64dcc7eb7f8645dd5ea6d82530645fc47e6f627aa23da90f5f61bdd151a2be79cfe26c5012df541df756f77513145fc10962d8961e89575d1a2cb3e0d1b82eb17012e74ba5efdb9869852d2f558b511b766eed63c0dcb4e9886ee7d1d426cb9c2cc931f62da428326e5d23ae919c2313800d63dcc1985518ca373c8232aa96e07c691218ee5df30e59f885653b988feb9f407d7815ca7e9488b2edeb4b91090c1d3af087b832fd3f493a6e5115f8f579c534c44447854f242f8db3f4f422e14136750a180010f52a63f130c6bfa5073f740f203dd0a5d7369983000695ded1e6566edcf62be4e81ed6d2ec799026272c84c594014298e93f9ce6a0d8ba38da88ce1cb572a7d92a9dd122c479794b82650d807987bb43a79f458ce9f0ea1354dbca18105d80a389ab2f3d47c4f062b088ad639510a5d6ce6bc3f7a2042846db1fc3b8002ffc413dfa94adbe9d3cd77da559f209df6e376740033c3fe72b52a2094dd38862a714fdf18819e4289c79c015f3041a4a14743c0b63fe07f313555365371716967c57946f34cd6fe5d765be56b7bd74c700b504979ca707cf8a0747c6f5c164e3625f23d5ef81642a6a8f03035be3cc082eab9325fdf574503dd5a019a21a362f237bfd238bf81c9cf19ce2504ed065fbd80b93a713d492db539001aa9dca46a4b38b7ffd5c0aa5b81e97a6715262e60a345c1a167e43db02c7f9d5b910a1dab0ba44bace9c052cbb8eb84d30d027d2c1185058b5f530fe07aebffa6797de0433cde7f24ed22fdb8b4e6f3df7a0b18ae24659402c0b691b78e893af869194b015283dd5d5e7c69d57b98ae7991d1b98b99cc71cc129afb279eed67380ecdb65a437378c4547362c6afb79e0b55435ed63d9f74873ed7077f428e9c558fba343eac333cb421756dec5c73b6f037dd0aa06bd4eb8ab392daf30db43cd49319775cc60655afef3024e0c03c3b844cb885be639f5be565d73d88815b8532c8bd7a1a601e506481bdadfa36f7e92341cfe9513a975efd092e4854f2db2654e3db91692cc8c22062a293f64767ddcd1505f89a428fabf15c64c0667a40de0d9082c5cd72ce9cdc48197b938161d12ccf5f34ae867891f2835a5d278aaeea1d1eb1548eabd1f6df207db2593b8b93fd6c3f71e80c0272b8e67422ad8175853ea8a25ea30c8d4b116fda6c7ea2222184d3d70966e57dafe775a87f0900979a1b1232d9e50edad90a0f1988543c15adaf2c8c9963b8e4c6b3311355cc16ece3ce1f44773cb8d24b84542b705a17bfd27a7ce70efa3df72cdc1997a65b54c8f70b627b04e04e57714234274ef879ad1fdd9c2ad104b97da3e542e85f6afd0c23dd9616e82fb104de8876a34717382a1a562a11d66d317820cdd6e056bb4f0e825bc03a86c9bd8d58e44f76b80156c1eff1d80c8e9975f39175a56789da5d234936ce26008b8f915bffd9a596677a6247b7167d601f544762ec793437c1bf00993d131deb7107f2f50e8418829d83dab1b7dec246f7e82f45312ad1ca2b0cd6e7405ebebd0138c06488c47d2e82ef7d09eea050579d0c767d62b25ae2480ab331d4b2b3939de57b6fc4286d0a5e89c33ef6b8e02a855a80dbc0dc269747777397feb1ab4261ab2436309abcccabaeebbe71c47860f196a277b8480d3b4a80729a6096198579ade7d11b532bd817aeaf0691aa604d700c39ea337fbb624ecddf272640fdc4376e6f90f3879c304935e56cfcb29f89478ea3d30bf09fa965c6b98171cdcc518ad18b786f08be305faabc714e932f3932027687e3aceeeb3ec592f721af02cd407aa9b37bf020664aa1755ee75212066e6532185c24663b97753165a3293e404c7064bb2c6636e933695fc0e18002c958e0fe1b58e7f439ed74289d0b27b76350d7164e18572dafa314f7f4dcd2257f845b6b273d7677e035469237ef7765a3158632e4b35e5e49a100bf756495f0b4a29363307569720130198bf32b94dc90062b9123f6192a330abc72be8e493b4b66435cd4968c89cc6d677e72f36dd7222d8cbbdd46c2b87542f9bdbb98ac8466a66bd370427117def4c4869d8d9a6566d133607ecfd38397180fb39419b9bb49341312e711adae8076147ac203508e850b020017620f050a8dcf1b53df80560011221e2a0e03a4aec13177a9f722d06e0000ccd1a8774a19fded9277ca2ef6c5a13132a377af7ebd6dafbcc84c424b24bfdc62d5fe56da76db3d79bd7be650e6e7a25369405d877327681601a78bc4b8aeba2a
run_1078c0bf840f73d2a714278c	1	\\x129093f28072ec27ca8fbb8ec48f65ad5274a6d107236d6e7b08371a87adc56bddf1b6f2a83bc5c4ffe5fc8b3b3a2e1241be789d1000c0de476911e8d4848e05abd175e98e2d54632bc531c6d8c5d148226d00f5b08ce91e60a6d13000175c65cca9163576c2a6cc63f85b595e44655f56f068a8ae890f30fef569a8814240d19b5fdfc56f7656578139e5a12ab0933764d0b0a4603cb654810a05a075cd724e3fd1ff3250547dbfcc749f11bd8b87fcc666277fee405c91a36d647526267a0a83d9a56f15e4e80d8748baa9556d4a8e5f89d5d08f7af3788967b83d74d1e761641bdbc47e4ba8dc1261b518688c253ee462f66ab0717309247f1f7867d078b6ce5bc4cee54660b1430f36fce4e638be507784afbf2fc1992e7f83f2c48c7df49ad3239f93fd8f9792b9ceb0dda339ad4c01c63ee2553b1d827e178e52ea917faa93fded1d035e425ef86dc5bcba257c2e49671f648424b9b96e698dcfbcbdaaae85c5a23df913f2728c376fdf9b4aa14990c6a02ea115fffbc368f43f68d3a3dd40ac15894d533ac1230659189bedca9907631e7ffc9de765eababaec091940251ec05aa57e2fa31086e4c9758f89373af9c2c8b0b4c0511026f81637437e24dc2aab780ca5a987b61fb7966fbd5db3ac985d82141e552ff8b1a58fd0e075be83e8a9a83cf52594ed73d5d82b3e857cd83eff51c95452f7106404de4a25abada458f06e9773ef68e7be87e37842c2f860f6ba00695ca3e26293adb88661c9a20d261bea3daa7e1ee179a36d7b39242ea1e59d22e4cdf03074d1aea1de8f275e7c065bc55a66e5e2b8a362ba90078cb8925e1db749018db4f25a4f768a13c75749370ba140b7a2689efda9950e002f66add643ecfcc40437d24dc740b54aa5855b17baf8b78a875011a1e9f30b779c6e84d4ff85
run_1078c0bf840f73d2a714278c	2	\\x93231f45414061b26b59f0144fc1c6242de478d899df03d34a44d43fdcc00e8ca6b3370344362d5dd1a4a1ad2ce6f611b59d2b674f30ce00256fc2069bfbddb2474b255c94e9d5475a0fca666acf4fbc2d9281022eafd20831a46216f2e96e625efb9239a14dd211467baf94ed352bdcd9612c512b815ed64b85b662cbccaa2fd2cc6073b95bdf43416999303967360c5498cff084b81939616edad1ab4e108fd2c8ee1a7724f47afdd88d636a043a93f0f93554b2422abd01425fe39538d63ff27c64316e94cd4bc1f66dd992f725496daba9bf62f2d01ec41e6b61906ea1235a85686111b6607f48a027c10317f3906cc3f93ec142d49276e9ce1173eda49d8ca2c1334cbe446699f150124c47093c10680c864c2e512055e7d78c303ed5381c1f912664a7a5a544f4ea5ab5df1c84fc6ba7db55b01d563cccdba1930a74109482d7fcef53c49a99f258f0043c0853c0f95eaa8b0a9cb34ebfc818b446e4718d81232665bb67f6e861ce0d3e0188750c7ca76b1fdfd189c21d7cd0378fec4d0dcccba2ba6f4dff
run_1078c0bf840f73d2a714278c	3	\\xaf31269d0bd754091534d74474dfbcdcbc0e2c6e7400425aa73912e64be668703734619ace9328fe02f944bc25effa4fa53556c952218b5ef4b0f933a3ef5e332aa7bf9b2f695de26570d0a4ddf31434b04301c02d2dccab4f4be1037f0b4af5decf9c440c6821cb97e401cb9733aafde409a40d1940aa3e56e2e2a396fa1dfdea752f2f793c71678d8b06e10a95ba38cca6836a6d7899cb5ad9ed8a5709be188a63f2ac14dc55b398ea4679d9808c4c43bec0d0d3a3a69ef4a9f359745938d88b17e95406929a146f472060fa83f61e3d3a014555360ba4935e237dd08b69d28f8b39195cee8341a974ad7c00959fc316fadb3434375d4b0c52a48d7a909a53e6b03474b6f9d3ddc961a39f2c5e2482bb46a5b94f177e39f8834774455ba3f76a46449a38ed0f99ad134b6b5b509259606568a37ce92d0da7a83de21f04d70c43565554839d1f13d4f5cdb7995a9d36d2aecf7219a372c47d295487826a633a1b176e02fafd7ddd85d277a2dd414da00aea6fc0ba3c414e01b4632ae2e8a14e6d035add3b93ea08baf6622f23acb8e96b029714fd3ff361360d6462a1b1f043812cd982d90bcf88d9ee614c282ad4d0740dcdb6bf954576ad6731451455611fc29352c53313f87ab1744a8026980a679992b704a0645c04df55fa18dcb662321e87f9686e9604ca3ba401796f7d918313eddff073b6204a80d598e36339022fb0e0c9d6b0409fb3cae8d6aee6f82c73ed4f44d41d2693029e2b6b07b977377f028d4c7716066866818d6259c79dcf90bce55cd254c4e44260442b1b8344f1ca7ef6902095ae960273ed475c899dea66a693d6fefeca4434964a4bcf9a193cf4a6fe479a88660e57c3eea7f7ab33e51a924d1271888fad6edda28c675a6030654b7ba614d5fbb538755ff9b1ab34b365aaf4f1aaa0ea61659d87bf915c64bb
run_1078c0bf840f73d2a714278c	4	\\x0c21d96bab53f170e0f0f86c70a427c0e62ea818dc321e1a1848bd011e2183ce8d6d65468b1f1974f7d614455dc21fa0f6222b4f05fc3864408c3d7ddaf0d3f33abedc9b5ce969451dfff160aad4e9a63ee2b4c4f9ef42fa76782dbb5768d933795a51f7266db2876ae7b3551ad9a2d047ad38d0ae4807f8e9e1925e79ba238f49e99b7bd777559b60a4a31b6f6188d3dc90d9430c3604b4413ef2cabc680adf22c916c55cc777435cc446d1a394399908f77d8eb15a90d6fc6909aed662c9543d0df248f2b89447687a3812fcd0929a07da31829a9a829ea81a4e241ec051b71d15e556a20939ec796ce888806239fcb9e53635aae04084ab5119179ef5117d199579878b79d6d96409faed859bb3bfb0db88234bfa711d8dc3cd8ad2a6d99663374eaff874075aceeebcce433ed7e9e4df917c6c46098a4875e0f5dd5c8e1d4f9324b91f5404b6888c057cd31d9ce2b5f56c9351c6486cf90cb434b4784922e7ee67fe77077d66c31f687e4623999d573393996a39dc92dce347bb930578bdbedb60e3ba6ceb85e0a111027dfc008995fd0a133f84fe40b5c2407c8754a43506f607abfe4ab6088dc932976f
run_9a5c2df4cd9d77c265db8121	5	\\xe8f1298a769b64336e3ccdb1037f094fe9e424969de9ea7bb66ecbcec065e2e0119b0772f9d1806cd1297c8c8ae62917c9488c5730875186705ccc5d0745825272cb8edaf9da15ffb0dba01113c58afa37171fb20aeae1ff77713dfbe29b6c62717675045aea94bd08117f5966ce50db42936e585bdb7cad00a6ae12e50b632407b3e04589a70e0190e785229dde14387bf94ab65ea843b9b8911ae19ab13767fc42410268d42eba4fecd473f3e4cb9b49dfe86927f31dfa0ef2c2e16a2ba4cbd85490fcae22146bd4f2a52800e0201cfb368d0bd63a42a2bf967b7e68fc5c4992c9e472e6dbdcd91cbb5e27a83d541474dc25362f74166c83fe9c4a1bcc6e03d7f57df0f134e9cae4d88f46591d5f6c799d784916e993344c411221436a0c013f7b6cf9d25e8236c17d1ae35427b9c0459d47d46ebed7deeb0f08232e6d5d92deee750c8ecf646bc8d6864048f805da745b2dc8bb3e71d82583e8fdb53dd8b7842c9dcf1c32a12ac12408375cef389f1ccafc994785c6b52692988c59a44a55952dc9923b8ea72b
run_9a5c2df4cd9d77c265db8121	6	\\x3cc862eca6e68d8872383fa3d43c10633a0d0b9dfcb7d3b3b8d1c20dbe828cdfa7045be874735a3e17beff8b0d86457145578b1faacb8e6efdc80255ee605eae3cab2ea3d240523aeb882293ae297914116823be8a719cbcf1eea8365594375848db19413d1c98e3d9ff0367e4e53e7d489ba37805fd458acbdfe1a0ea2f36d6edf4c30ba1052c0e2da2f63056944549651d24cfa12331adf2cd8937740010d5cb803fd176ebd6fc84e2208115bb4d37421bb85dc14c0d24dfdb4fea31666ca59f8b94e58e0963824985467bf8b1ca87f36074502fdfc382905867247592e05dfd01150f0b381787656de86be6308c8993bb06799b2f6695e47c075a7195ad1b130843eacea3a321047b127042be5f7c0817ccdbfa5790d7ec210ab242a223782e8df301159c8bab17377a1f7d777e6aaab0540e10fa36df1ffa5fe51dd3f113b308b79391eae4d46cda85f00b4886c14347f0aceddf5be992671df84e331a4eb5bd28bce25c6fbf0fa2191ddbef096d8f0d9bc73b02e66d20b747
run_9a5c2df4cd9d77c265db8121	7	\\x8f19a7ad862ca60c8ba302372e0577eaaece044b4ddcc55f4aca307c7b73c7a217c9600d9b183308453e2ab51eaef74f36214ede0523fd27a474f14558a66732f1a2808132ae7bde9f28daff2c60a794ad3477748b5465c86a1af7df7a9aa8f83a1aa18c0d6764a3d561a8265db9710923230fe7809ffec8d627eb776386d6fa135dcaf9c038f6cd78db7a84a30d99b46f2a94395b880358ba62f9
\.


--
-- Data for Name: tools; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tools (name, source, version, revision, record) FROM stdin;
melt_bell	tower	1	5	{"name":"melt_bell","original_name":"melt_bell","namespace":"tower","source":"tower","version":1,"latest":1,"delivered":{"digest":"a3baa93277e4a6e0189c6c25"}}
ring_bell	tower	2	7	{"name":"ring_bell","original_name":"ring_bell","namespace":"tower","source":"tower","version":2,"latest":3,"held":{"version":3,"reasons":["`times` was removed","`tune` was added and is required"]},"retires":{"1":"2141-01-31T10:21:32.071Z"},"delivered":{"digest":"8120ef99da7f33e55ad86665"},"edited":true}
add_entry	custom	1	8	{"name":"add_entry","original_name":"add_entry","namespace":"custom","source":"custom","policy":{"bind":{"ref":"context.ref"},"quota":{"calls":100000,"seconds":86400}},"version":1,"latest":1,"delivered":{"digest":"8680d605c8a7a7f22b9a835b"}}
\.


--
-- Data for Name: toolsets; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.toolsets (name, revision, record) FROM stdin;
ringers	9	{"name":"ringers","filter":{"namespaces":["tower"]},"versions":{"ring_bell":1}}
\.


--
-- Data for Name: totals; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.totals (tool, at, metric, value) FROM stdin;
	1798914060000	bytes:13	1
	1798914060000	bytes:16	1
	1798914060000	bytes:17	2
	1798914060000	calls	4
	1798914060000	select_us:29	1
	1798914060000	select_us:43	1
	1798914060000	selections	2
	1798914060000	tokens_saved	0
	1798914060000	us:42	1
	1798914060000	us:50	1
	1798914060000	us:51	1
	1798914060000	us:58	1
*	1798912800000	bytes:13	1
*	1798912800000	bytes:16	1
*	1798912800000	bytes:17	2
*	1798912800000	calls	4
*	1798912800000	select_us:29	1
*	1798912800000	select_us:43	1
*	1798912800000	selections	2
*	1798912800000	tokens_saved	0
*	1798912800000	us:42	1
*	1798912800000	us:50	1
*	1798912800000	us:51	1
*	1798912800000	us:58	1
*add_entry	1798848000000	bytes:16	1
*add_entry	1798848000000	bytes:17	2
*add_entry	1798848000000	calls	3
*add_entry	1798848000000	us:42	1
*add_entry	1798848000000	us:50	1
*add_entry	1798848000000	us:51	1
*ring_bell	1798848000000	bytes:13	1
*ring_bell	1798848000000	calls	1
*ring_bell	1798848000000	us:58	1
add_entry	1798912800000	bytes:16	1
add_entry	1798912800000	bytes:17	2
add_entry	1798912800000	calls	3
add_entry	1798912800000	us:42	1
add_entry	1798912800000	us:50	1
add_entry	1798912800000	us:51	1
ring_bell	1798912800000	bytes:13	1
ring_bell	1798912800000	calls	1
ring_bell	1798912800000	us:58	1
\.


--
-- Data for Name: vectors; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.vectors (encoder, hash, embedding) FROM stdin;
sentence-transformers/all-MiniLM-L6-v2@int8v2-1a68e62e827b4e19	135caf3fb04bf413b5fe45ddf5f4d213	[-0.03087936,0.013266028,-0.06550967,-0.01858268,-0.029133566,0.012719442,0.06721099,0.010524417,0.016042408,0.034338508,0.022074318,-0.08000482,-0.0047541982,-0.043215953,0.008140898,-0.028294288,-0.044614416,-0.03952337,0.07076252,0.010337793,0.06532133,-0.0199525,0.0065480275,0.04795335,-0.06798767,-0.07245066,-0.08263723,0.047947563,-0.01592692,0.010356144,0.0075655994,0.04539443,0.006244326,0.047751453,0.030856404,0.006018999,0.03152278,0.08366726,0.027561735,-0.10353804,0.022449534,-0.035229765,0.02604346,0.0050307857,0.001727707,-0.04587267,-0.0031853833,-0.068600826,0.074525565,0.053501017,-0.028270826,-0.009119638,-0.038180362,0.03366684,-0.055389248,0.14567095,-0.021692628,-0.014354222,-0.0015144108,-0.08159215,0.10855936,0.019121649,0.06430182,0.007299422,-0.020113783,-0.02172087,-0.012502433,0.12886465,-0.088498496,0.049243357,0.080707714,0.0006085837,-0.049376152,-0.04644759,0.023458112,-0.05913432,-0.036719933,-0.042683955,0.031916898,-0.04372741,-0.017563272,0.0619745,-0.014031615,0.029120166,0.011652705,0.0074740234,0.041294336,-0.05116454,0.08579842,-0.037651964,0.06565377,-0.0626305,-0.020398391,-0.062400963,-0.06891822,-0.022695923,0.05783484,-0.004281503,-0.025382532,0.05980788,0.015665788,0.01827,-0.05498353,0.07555118,0.060038436,0.006169429,-0.045837343,-0.006718493,-0.03181553,-0.015664747,0.035473634,0.07066745,0.04769599,-0.020576466,-0.0589086,0.076243915,-0.09378218,-0.004249244,-0.008660381,0.021351147,0.059316043,0.023128252,-0.05540709,-0.0036607948,-0.09629883,-0.03897795,0.022411373,-4.4542067e-33,0.006344835,0.02714731,0.0571143,0.022443281,0.051233392,-0.016797893,-0.039486337,0.013933203,-0.118975334,0.0016220239,0.018604401,-0.044935957,-0.03482641,0.07490482,-0.092531815,0.039535344,-0.0695645,0.035039894,0.09143977,-0.04751351,-0.04209657,-0.0659451,-0.010918866,-0.051410433,0.07463627,0.10463035,-0.028667817,-0.01145073,0.055605367,0.03369445,0.11860233,-0.05686889,-0.011228988,-0.036414206,0.023489153,0.04627085,0.00499346,0.008049668,0.04241036,-0.10431795,0.057836026,-0.049205203,-0.035021823,-0.029280052,-0.04755232,0.017309915,0.0921942,0.056133036,0.07722438,0.06930053,-0.018685175,-0.057088118,-0.044371698,-0.05670162,-0.13329495,-0.024504442,-0.026170047,-0.059473556,0.014509785,-0.025224328,-0.010910284,0.011994794,-0.055957295,0.076245755,-0.07734714,0.07242197,-0.0078112227,0.01830596,0.053601816,-0.062114853,-0.05989662,-0.07342231,-0.0011733712,0.05871219,0.015214077,-0.022207204,-0.07302461,-0.0427959,-0.085838296,-0.045803417,-0.027168285,-0.061382852,-0.10922996,0.055685762,0.06910253,0.06522695,0.022816315,-0.05445073,0.055823904,-0.05507419,0.0039594495,-0.019919498,0.04912971,0.04165554,-0.026690803,1.44271e-33,0.0050743977,-0.074756965,-0.0050114533,-0.093237,-0.0004457289,-0.017732246,0.11521473,0.022956822,0.028579002,0.0034323374,-0.031222392,-0.0027636422,-0.01712717,0.05653666,-0.0018754181,0.0044466914,-0.08648724,0.09278895,-0.010294641,0.03646866,0.0009760788,-0.062197495,0.06561105,0.09769944,0.0325828,0.05777742,0.045218386,0.079376504,0.02083314,-0.09629941,0.030116582,-0.04898021,-0.0372391,0.017906759,0.014491897,-0.055123374,0.085077085,-0.01318071,-0.044242077,0.026714882,0.019969543,0.0074346424,-0.013476725,0.05964934,-0.010757602,-0.0054009906,0.02554031,0.072303526,-0.009276509,1.1198076e-05,-0.030457543,-0.07242339,-0.008656501,-0.0031213216,-0.010092669,0.15721262,0.0679607,0.01965181,0.11377121,-0.07939633,-0.07574217,0.055451065,-0.0017196329,0.033293836,0.09793573,-0.1002927,-0.044077456,-0.031340797,-0.041426126,-0.01931005,-0.0134594,0.066976495,0.0021471586,-0.077746816,0.061475415,0.01104988,0.015465289,-0.054189816,-0.05591792,-0.070317134,-0.058066376,-0.028441235,0.06878311,-0.06453401,-0.014914228,-0.05730403,0.04972821,0.04468129,-0.038019314,0.0065255538,-0.085107006,0.03605168,0.014350878,-0.0012403517,-0.123532996,-1.8864249e-08,0.029505828,-0.005935854,0.039082404,0.012560237,0.012913728,-0.028991675,0.06963584,0.0058880495,-0.06583867,-0.048486855,0.042702954,0.028009797,-0.02959381,-0.0024363606,-0.036838803,-0.03895193,-0.017167306,-0.07508148,-0.07177474,-0.052084718,0.015915101,0.031641535,0.059959654,-0.01977221,0.029987572,0.016648848,-0.0036900993,-0.019362781,-0.009354101,0.04581171,0.011373878,0.03990469,0.037526723,0.087121576,0.014414273,0.03843591,0.0019005898,0.00896478,0.006825105,-0.05620478,-0.00725719,0.02393084,-0.03706424,-0.024569722,0.06106842,-0.019434776,-0.052393112,-0.02292915,0.08801836,0.020078028,0.0028116438,-0.086963646,0.07387907,-0.068691365,-0.042317297,0.039983887,0.041164022,0.012282286,0.0327352,0.012489964,0.11602826,-0.047595266,0.049788993,0.0024196922]
sentence-transformers/all-MiniLM-L6-v2@int8v2-1a68e62e827b4e19	spread 3afb8c49d942f25ea46191d2	[0.035641093,0.31097317]
sentence-transformers/all-MiniLM-L6-v2@int8v2-1a68e62e827b4e19	8bdf2c409d8c8c4c1dabdd1b721c9ec4	[-0.00075990777,-0.006093055,-0.025807202,-0.02579908,-0.07425299,0.043083545,0.14082369,-0.0391185,0.09556146,-0.08337959,-0.02504671,0.07648129,-0.017197955,-0.026826328,-0.034413084,0.0047118776,0.015394479,-0.006152812,-0.035844427,-0.049090225,0.033034176,0.052251033,0.061510302,0.065289065,-0.043866083,0.057548102,-0.032870818,0.028914286,-0.11029639,-0.015736748,-0.020148247,0.10352118,-0.014554804,-0.012525384,-0.11322065,-0.022814887,-0.042614136,0.06261747,0.027771432,0.019758863,-0.016930522,-0.013498032,0.011875043,-0.013261169,-0.015314516,-0.00028509184,-0.021108381,-0.032786272,-0.0025754273,-0.031740714,0.08866389,0.087697566,-0.005827352,-0.016438058,0.0338244,0.100611076,-0.007141696,0.04255957,0.008521599,0.04186635,-0.0069487975,-0.019089589,-0.04023744,0.10529132,-0.030968178,0.060402103,-0.003407078,0.045077823,-0.031207845,-0.038493626,0.016800713,-0.00441438,0.0046313717,-0.007135427,-0.00020718486,0.025784826,0.050608367,-0.11514839,0.006854701,0.04168496,-0.057362992,-0.09746516,-0.014816113,0.028885579,0.008035052,0.013039181,-0.024021417,0.01873275,-0.08520319,-0.042416975,-0.08506363,-0.05411203,-0.07387783,0.050731916,-0.045924734,-0.042534795,-0.045139194,-0.14569324,-0.12765627,0.13989426,-0.02125783,-0.028959818,-0.008246535,-0.027475992,0.092517376,-0.026258714,-0.028360603,-0.017084677,0.0042426595,-0.036597617,0.024265267,-0.01596631,0.045703016,0.028231597,0.034687568,-0.0028390286,-0.0008333564,-0.015793113,0.070628785,0.06588393,0.093111515,-0.06558351,-0.13947357,0.004411101,-0.09087196,0.022024652,-0.03616486,-3.8196183e-33,-0.03269646,0.005715841,0.05006264,0.0263789,0.019605724,0.042633045,-0.05867338,-0.037068207,-0.016738063,0.053635046,-0.010312904,0.0015345939,0.006038942,-0.14277072,0.06003594,-0.008151294,-0.081987135,0.029907778,0.05426086,-0.026864773,-0.031253707,0.04479384,-0.0082980795,0.09466359,0.01822178,-0.006523888,0.051784724,-0.06774431,0.056854934,0.021934008,0.0019114227,0.04052977,0.054586153,-0.0043719113,0.02621995,-0.0028521088,0.022382455,-0.020703934,0.02336307,0.029949803,0.01746467,-0.02400573,-0.051987726,-0.0033035802,0.051366884,0.065264806,-0.046354666,0.01507205,0.0058956416,0.044780985,-0.022338392,-0.0014024185,0.0995742,0.010698908,0.032256212,-0.035172887,0.022920694,-0.035738677,0.049424484,0.031188322,0.022631587,-0.049841844,-0.059752952,-0.016250547,0.0020219078,0.04837173,-0.044570815,-0.08803176,-0.016422091,0.007579429,0.0057154433,0.005943405,-0.05013241,0.03942922,0.0055447416,0.06370332,-0.018998956,0.030756434,0.011646862,0.0016337452,0.0928012,0.053357266,-0.043187097,-0.0028879796,0.1323466,0.019025983,-0.031174377,-0.11475299,-0.029366821,0.08366117,-0.035837393,0.008651727,0.10375901,-0.0059836875,-0.046693973,3.0419033e-33,0.018748235,-0.034207806,0.018627588,0.051230192,0.10073266,0.045758627,-0.07708431,0.025221037,-0.07560552,-0.010931857,-0.02468347,-0.020874994,0.032249648,0.029051619,0.04613878,-0.03218611,0.05761121,0.0313293,-0.047980078,0.0879765,0.010596831,-0.015235808,-0.114011176,0.0038733014,-0.088799626,-0.0010432272,-0.027467396,0.024290439,0.056433823,-0.09360402,-0.050398525,-0.056265105,-0.014412792,0.04478058,-0.07309473,0.11667998,0.14627527,-0.04797753,-0.03153957,-0.036792435,-0.011137933,-0.029023262,-0.029891742,0.017725142,-0.04193429,-0.016585322,0.019815195,0.051246643,-0.10042633,-0.035180658,-0.08469746,-0.036151767,0.010934629,0.02287699,-0.06140459,0.060328517,0.017486917,-0.042089373,0.012479186,0.017943162,-0.014417932,-0.003099304,0.06266765,0.008203683,0.026726285,0.027037151,0.057414167,-0.020013388,-0.016021384,0.05005275,-0.039467037,0.049724836,-0.023429496,-0.057363067,0.051617734,0.10420922,-0.13490279,-0.012802501,-0.06711443,-0.008448809,-0.026394306,-0.018800175,-0.0016246729,0.04298056,0.021966599,0.044698108,0.092010744,-0.05447615,-0.079615906,0.024211418,-0.028724002,-0.0031756237,0.07945242,-0.014502821,0.034333825,-1.5848592e-08,0.016538465,0.031589087,-0.081259914,-0.10691168,0.038602915,0.018071176,0.06861664,-0.042402495,0.041470382,0.030137194,0.006425504,-0.0042176554,-0.0022148911,0.03592005,0.0103379125,0.0451465,-0.022550957,-0.043709446,-0.006742414,0.02194986,0.11733941,0.053668253,0.08653326,-0.021755733,-0.054871723,0.0034070155,0.016894603,0.05698685,0.044114728,0.06569776,-0.022932291,-0.009425947,-0.05328144,-0.05038165,-0.07201902,-0.11049774,-0.002701238,0.043937188,0.028968947,-0.07669853,0.028540796,0.0018849762,-0.05998981,0.06976324,0.03433253,-0.029236386,0.08090355,-0.031905025,-0.039523017,-0.018385649,0.013790601,0.05076329,0.028007349,-0.019571876,0.032328818,0.08423054,0.046092425,0.02700048,-0.057447758,0.054892816,-0.05889461,-0.008352723,-0.013318066,-0.02911583]
sentence-transformers/all-MiniLM-L6-v2@int8v2-1a68e62e827b4e19	e7f41ddae1b0df3a6859e0e4ebb9269f	[-0.045169093,-0.018965729,0.039683376,0.08973822,-0.07733238,0.049990807,0.09188326,-0.026138604,0.0041622785,0.0031434812,-0.037417635,0.04229631,0.013580477,-0.010285249,-0.005633292,-0.015425262,-0.03595451,-0.03180617,-0.06975821,-0.08157521,0.03838017,-0.014927758,0.04611551,0.09593805,-0.0045155114,0.046569787,0.011041172,0.03356066,-0.0856831,0.0762582,0.0036528776,-0.0008741062,-0.040804952,-0.0067996187,-0.059743926,0.008505717,-0.037112746,0.03161109,0.049464937,-0.0030452048,-0.0034061973,-0.05584047,-0.0023135687,-0.0010480196,0.022371188,0.002624958,-0.03949343,0.0060518133,-0.016082244,-0.07812411,-0.004899836,0.06238994,-0.018038744,0.012073004,-0.019538168,0.05903603,0.0073402706,-0.030092007,0.059995472,0.08842184,0.0017097413,-0.0048858654,-0.0313809,0.04231993,0.03341861,0.0072203046,0.022544943,0.03252447,-0.0042055543,-0.0012994738,0.08243827,-0.008249863,0.04788035,-0.010519233,0.011297233,-0.074218854,0.07017111,-0.09709053,-0.052970964,0.09874182,-0.050102565,-0.069705874,-0.045103762,0.015709538,-0.0866837,0.023265675,0.023126164,-0.036813915,-0.03614022,0.026500212,-0.052032523,-0.055244297,0.0054742983,0.10030739,0.0124167465,-0.07333698,-0.019514032,-0.032824982,-0.06011111,0.076720685,-0.0673297,0.0012129109,-0.061038427,-0.056945443,0.057945207,-0.09928318,-0.056629878,-0.013037424,-0.03759315,-0.0408422,0.008588743,-0.031906094,0.03576299,-0.00054615183,0.046855126,-0.047532458,-0.010654953,-0.024280718,-0.0035430414,0.110339135,0.09094341,-0.008975289,-0.12676893,0.1150106,-0.076785,0.021770881,-0.041245796,-2.6725838e-33,0.017267376,0.060859457,0.038227446,0.054933302,0.07675986,0.039639577,-0.05297766,-0.018716456,-0.046863917,0.07802183,0.05247021,0.051783986,-0.039656803,-0.02438438,-0.027658708,-0.052623075,-0.04140562,0.055785347,0.05990944,-0.061471652,-0.048255067,0.03649823,-0.00014858397,-0.0011896997,-0.037912477,0.075980864,-0.029595759,0.0077721337,0.019807927,0.029726462,0.0008959074,-0.03620881,0.015802134,0.005944541,-0.0007916147,-0.019013917,-0.06567998,-0.05090119,0.012338546,0.026006877,-0.020872727,-0.011453579,-0.028816292,0.0745986,0.05361229,0.07181616,-0.009519511,0.044231564,0.026541242,-1.1696622e-05,0.04348018,0.009062181,0.09207435,0.046331327,0.02650109,-0.014509862,0.09231623,-0.041600905,0.09553571,0.015254116,0.008559484,-0.026133306,0.011582725,-0.08302783,-0.017975796,0.035143226,-0.03619942,-0.043868154,-0.04631216,-0.021015428,-0.009965933,0.0042238953,-0.033986002,-0.026288904,-0.015563784,0.039359983,0.047700364,0.050437998,0.019374501,-0.044790037,0.044915456,0.0041941693,-0.05486941,-0.02841683,0.012563389,-0.014766836,-0.04460894,-0.10880888,-0.03207416,0.043810155,-0.118634515,-0.043389104,0.11127251,-0.0025008428,-0.10331187,2.0749314e-33,-0.042441193,-0.022068953,-0.08317557,0.02705189,0.017711751,-0.0029269129,-0.04320978,0.023572404,-0.017205004,0.010673025,0.0010685299,-0.07299622,0.0737227,0.0017978115,-0.05666667,0.06549735,0.11865667,0.016784508,-0.034776557,0.08308265,-0.037738647,0.049909774,-0.12429128,0.04760449,-0.068048686,0.02672454,0.044370994,0.07495634,0.08253797,-0.055982444,0.021479433,-0.081160724,-0.048313484,-0.058164377,-0.12678678,0.103720956,0.09876797,0.00624849,-0.043501906,-0.06903941,0.05947835,-0.03440202,0.012519425,0.12465246,-0.020783164,0.038965896,0.07751269,-0.0018974183,-0.065103166,0.078736335,-0.024018833,-0.089068286,-0.011498755,0.019450782,-0.045285527,-0.00784465,-0.01714927,-0.029804816,-0.07966422,-0.044089254,0.05801566,-0.06062922,0.08854522,0.04255291,-0.009677374,0.014938334,-0.0050519817,-0.013783593,0.026135566,0.017294725,0.02218905,0.065047786,-0.01978839,-0.17327705,0.053635858,0.072477214,-0.12820463,-0.025295343,-0.068146706,0.0474391,-0.054363545,0.047486007,-0.017408755,0.030807292,0.062802106,0.0073210127,0.027739784,-0.0081295045,-0.068509884,0.055948805,-0.070186004,-0.0045061507,0.1101833,-0.023140457,0.0070877294,-1.3947974e-08,0.013132707,-0.021531032,-0.011009835,-0.052874126,0.028055212,0.007855901,0.052366454,-0.050374407,0.009977732,0.09295501,-0.0089124255,0.014094827,0.072344206,0.036812067,-0.003723116,0.005078274,-0.005697583,-0.050808545,0.0013755888,-0.03366797,0.087847725,0.052953925,0.09810449,0.027069416,0.0022831056,0.00103188,0.024360774,0.040516395,-0.019286003,0.06326549,-0.08142587,-0.037715267,0.005628013,-0.022754736,0.051995102,-0.05286891,0.01832771,0.04505347,-0.005359263,0.011399236,-0.01030839,0.046636667,-0.049181677,0.095787704,-0.040992185,-0.046573777,-0.059595954,0.029365035,0.034275215,0.060596883,0.07136158,0.032165155,-0.061344378,0.00737972,0.012065769,0.024617968,0.012860816,0.088738464,-0.015459887,0.11059321,-0.00986709,-0.033285115,-0.03918145,-0.009820818]
sentence-transformers/all-MiniLM-L6-v2@int8v2-1a68e62e827b4e19	9fe685c26d9dfec46b933a62e1efff71	[-0.019794095,0.010463456,0.013793486,-0.019917151,-0.09289055,0.037368447,0.12230264,-0.05450606,0.08308,-0.079698205,-0.012071996,0.071593955,0.008945877,-0.04895923,-0.053369123,0.032255102,0.011407206,0.013691007,-0.032771792,-0.029108014,0.04366003,-0.009010146,0.05440254,0.091634534,-0.045208633,0.03122392,-0.0467509,0.035328656,-0.049042404,-0.040894736,-0.049939543,0.09699589,-0.033352427,0.013652366,-0.09330223,-0.001374936,0.011184493,0.029043281,0.030565932,0.027492499,-0.021153135,-0.02047903,0.025437579,0.013723407,0.006242038,0.002217185,-0.04299056,-0.045674723,-0.033698518,-0.020111723,0.083960325,0.09485119,0.041648317,-0.03689121,0.04157314,0.10757746,0.016358033,0.002190093,0.059678737,0.07075646,0.022951493,-0.0072356574,-0.055867128,0.06792752,-0.0064734994,0.04141722,0.0069255554,0.033644244,-0.030251952,-0.035182204,0.027347665,7.257167e-05,-0.008871778,-0.009173098,-0.042036213,0.030170405,0.025440482,-0.1364367,-0.041215613,0.060132433,-0.050606098,-0.08303175,-0.031341795,0.0449489,0.0019257787,0.028177148,-0.058040883,0.044530947,-0.08557862,-0.039141394,-0.0602741,-0.058332216,-0.1011667,0.098052375,-0.024215765,-0.03274449,-0.029513601,-0.14024626,-0.14281926,0.102686964,-0.009876691,0.024090795,0.015349162,0.0036225363,0.07411434,-0.048540473,-0.04236246,-0.0034999854,-0.024559991,-0.043732114,0.015347714,-0.050932907,0.017131388,0.02193828,0.026190754,-0.012629888,0.008315715,-0.030754982,0.010791185,0.057994094,0.1296999,-0.05276292,-0.13169663,-0.0071315737,-0.080930956,-0.034926947,-0.034922257,-2.9569406e-33,-0.0103249345,0.036297508,0.018659696,0.021084776,0.066183895,0.01417414,-0.06504594,0.007065615,-0.016669469,0.07494777,-0.02620994,-0.0014501687,-0.018785601,-0.115371116,0.060665015,-0.027089348,-0.041826982,-0.010693072,0.04829785,-0.02886533,-0.0113977045,0.025106233,-0.021589534,0.06959939,0.0124859465,-0.005346397,0.0415608,-0.051940884,0.025217919,0.031538427,0.0061729155,0.04306326,0.035010833,-0.004640725,0.019457787,-0.027648516,0.01607545,-0.029573606,0.03741185,0.042718846,0.023380555,-0.02226675,-0.03982663,-0.008793422,0.031198405,0.053275842,-0.042861357,-0.03342133,0.041947506,0.00032602687,-0.0145426085,0.017080832,0.031010933,-0.015215694,0.06905059,-0.07094943,0.025414206,-0.034892775,0.060239013,0.03215827,0.022958139,-0.05554326,-0.028310318,0.011951471,-0.011708202,0.030229826,-0.07244841,-0.09053456,-0.022749146,-0.012571259,-0.011114801,0.011087726,-0.0125947,-0.0017764523,-0.007738318,0.043602813,-0.07455418,0.04506493,-0.0029783172,0.00034530775,0.08125492,0.042552873,-0.020174736,0.018559072,0.13376415,0.017270897,0.014445847,-0.13217191,-0.02914178,0.07871159,-0.06414263,-0.025840143,0.10666701,-0.023003975,-0.05074537,1.731203e-33,-0.0004306296,-0.02607612,0.017767733,0.012921357,0.0850302,0.054057777,-0.07012495,0.025208618,-0.05461762,0.02220981,-0.04793785,0.026668562,0.0125001175,0.03146621,0.0416293,-0.010864015,0.08627338,-0.00027562384,-0.063696474,0.08704379,0.03633595,-0.028568426,-0.12797505,0.013126733,-0.066347614,0.035256933,-0.031254467,0.00032477875,0.090780504,-0.056152705,-0.09700695,-0.06352555,0.012436057,0.07147222,-0.075622216,0.09116362,0.14330646,-0.03257526,-0.0065240557,-0.037203055,-0.011540854,-0.03035179,-0.005344596,0.0029345485,-0.0072504245,-0.02677738,-0.007878056,0.026407065,-0.09595738,-0.03848912,-0.060271617,-0.027546866,0.0038403985,0.020407215,-0.03897163,0.030483881,0.0018401042,-0.049351368,0.034400575,-0.011095568,-0.015535921,0.008965294,0.04174887,0.018658439,-0.008224382,0.040659994,0.064167626,-0.015518571,-0.014813937,0.043338817,-0.060374312,0.083211735,-0.048728216,-0.0581784,0.009071369,0.091760896,-0.12031555,0.0045615085,-0.06356048,-0.006198604,-0.034888357,-0.010455981,-0.030208975,0.009236807,0.041113265,0.004744936,0.12908754,0.003452014,-0.08748882,-0.017940884,0.0099459,-0.01049404,0.066215634,-0.044092607,0.04531952,-1.634946e-08,-0.009476502,0.034474652,-0.086669356,-0.124170065,0.068222225,-0.037031054,0.074167,-0.02510327,0.059081327,0.015534465,0.024670547,-0.007384281,0.0029187424,0.036649756,0.0036532895,0.02674286,-0.045596536,-0.072879665,0.010133671,0.05151584,0.13985111,0.061498854,0.09607761,-0.03645555,-0.07775696,0.040765963,-0.006040623,0.021739786,0.021634905,0.06944371,-0.009598621,-0.008724563,-0.046942584,-0.05957574,-0.055494983,-0.060114883,0.03948849,0.039680798,0.046643604,-0.070539154,0.05718928,-0.07126047,-0.07587287,0.10363304,0.05723112,-0.039394353,0.051820133,-0.05338089,-0.0062718904,-0.012353213,0.041125454,0.05075689,0.04007379,-0.039796617,0.030883316,0.08416884,0.048928063,0.031809393,-0.044734754,0.050183322,0.008294176,0.017524313,-0.019953469,-0.037310593]
\.


--
-- Data for Name: versions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.versions (tool, number, record) FROM stdin;
add_entry	1	{"tool":"add_entry","version":1,"description":"Add an entry to the ledger.","parameters":{"type":"object","properties":{"ref":{"type":"string"},"n":{"type":"integer"}}},"effect":"write","http":{"method":"POST","url":"http://127.0.0.1:42009","body_required":false},"author":"admin","created_at":"2027-01-02T18:21:31.958Z"}
ring_bell	1	{"tool":"ring_bell","version":1,"description":"Ring the bell.","parameters":{"type":"object","properties":{"times":{"type":"integer"}}},"effect":"write","author":"admin","created_at":"2027-01-02T18:21:32.054Z"}
melt_bell	1	{"tool":"melt_bell","version":1,"description":"Melt the bell down.","parameters":{"type":"object","properties":{}},"effect":"destructive","author":"admin","created_at":"2027-01-02T18:21:32.054Z"}
ring_bell	2	{"tool":"ring_bell","version":2,"description":"Ring the tower’s bell ♪","parameters":{"type":"object","properties":{"times":{"type":"integer"}}},"effect":"write","author":"admin","created_at":"2027-01-02T18:21:32.071Z","note":"clearer"}
ring_bell	3	{"tool":"ring_bell","version":3,"description":"Ring the tower’s bell ♪","parameters":{"type":"object","properties":{"tune":{"type":"string"}},"required":["tune"]},"effect":"write","author":"admin","created_at":"2027-01-02T18:21:32.078Z"}
\.


--
-- Name: audit_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.audit_id_seq', 16, true);


--
-- Name: events_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.events_id_seq', 4, true);


--
-- Name: audit audit_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);


--
-- Name: calls calls_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.calls
    ADD CONSTRAINT calls_pkey PRIMARY KEY (id);


--
-- Name: catalog catalog_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.catalog
    ADD CONSTRAINT catalog_pkey PRIMARY KEY (id);


--
-- Name: checks checks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.checks
    ADD CONSTRAINT checks_pkey PRIMARY KEY (name);


--
-- Name: encoders encoders_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.encoders
    ADD CONSTRAINT encoders_pkey PRIMARY KEY (name);


--
-- Name: event_logs event_logs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.event_logs
    ADD CONSTRAINT event_logs_pkey PRIMARY KEY (id);


--
-- Name: events events_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);


--
-- Name: feedback_log feedback_log_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.feedback_log
    ADD CONSTRAINT feedback_log_pkey PRIMARY KEY (id);


--
-- Name: feedback feedback_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.feedback
    ADD CONSTRAINT feedback_pkey PRIMARY KEY (id);


--
-- Name: keys keys_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.keys
    ADD CONSTRAINT keys_pkey PRIMARY KEY (name);


--
-- Name: leases leases_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (name);


--
-- Name: master_key master_key_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.master_key
    ADD CONSTRAINT master_key_pkey PRIMARY KEY (id);


--
-- Name: quotas quotas_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.quotas
    ADD CONSTRAINT quotas_pkey PRIMARY KEY (name, ends);


--
-- Name: runs runs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);


--
-- Name: schema_migrations schema_migrations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.schema_migrations
    ADD CONSTRAINT schema_migrations_pkey PRIMARY KEY (version);


--
-- Name: sessions sessions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);


--
-- Name: sources sources_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (name);


--
-- Name: steps steps_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.steps
    ADD CONSTRAINT steps_pkey PRIMARY KEY (run_id, number);


--
-- Name: tools tools_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tools
    ADD CONSTRAINT tools_pkey PRIMARY KEY (name);


--
-- Name: toolsets toolsets_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.toolsets
    ADD CONSTRAINT toolsets_pkey PRIMARY KEY (name);


--
-- Name: totals totals_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.totals
    ADD CONSTRAINT totals_pkey PRIMARY KEY (tool, at, metric);


--
-- Name: vectors vectors_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.vectors
    ADD CONSTRAINT vectors_pkey PRIMARY KEY (encoder, hash);


--
-- Name: versions versions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_pkey PRIMARY KEY (tool, number);


--
-- Name: audit_by_subject; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX audit_by_subject ON public.audit USING btree (subject, id);


--
-- Name: calls_by_status; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX calls_by_status ON public.calls USING btree (status, deadline);


--
-- Name: events_by_category; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX events_by_category ON public.events USING btree (category, id) WHERE (category <> ''::text);


--
-- Name: events_by_key; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX events_by_key ON public.events USING btree (key_id, id);


--
-- Name: events_by_run; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX events_by_run ON public.events USING btree (run_id, id) WHERE (run_id <> ''::text);


--
-- Name: events_by_tool; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX events_by_tool ON public.events USING btree (tool, id);


--
-- Name: runs_by_key; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX runs_by_key ON public.runs USING btree (key_id, created);


--
-- Name: runs_by_session; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX runs_by_session ON public.runs USING btree (session_id, created);


--
-- Name: runs_by_status; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX runs_by_status ON public.runs USING btree (status, due);


--
-- Name: runs_by_time; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX runs_by_time ON public.runs USING btree (created);


--
-- Name: tools_by_revision; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX tools_by_revision ON public.tools USING btree (revision);


--
-- Name: totals_of_failures; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX totals_of_failures ON public.totals USING btree (at, tool, value) WHERE (metric = 'failed'::text);


--
-- Name: feedback feedback_tool_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.feedback
    ADD CONSTRAINT feedback_tool_fkey FOREIGN KEY (tool) REFERENCES public.tools(name);


--
-- Name: steps steps_run_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.steps
    ADD CONSTRAINT steps_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;


--
-- Name: tools tools_source_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tools
    ADD CONSTRAINT tools_source_fkey FOREIGN KEY (source) REFERENCES public.sources(name);


--
-- Name: versions versions_tool_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_tool_fkey FOREIGN KEY (tool) REFERENCES public.tools(name);


--
-- PostgreSQL database dump complete
--

\unrestrict MSuZFurIZqTcSiuTudoRDe2dKpF2c3U0B5hTfaBGpDMgT8O3KgRaD5cMNfOdoEY

