--
-- PostgreSQL database dump
--

\restrict x0afYdnsedE0GRfdZNWP0pa0WBe77kRvqtuGwIdW5VOPzVBFYKJo5OHJ6E0B4Bs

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
1	all-MiniLM-L6-v2	{"id":0,"time":"2027-01-06T06:06:37.27Z","revision":1,"author":"server","action":"encoder.switch","subject":"all-MiniLM-L6-v2","detail":"sentence-transformers/all-MiniLM-L6-v2"}
2	key_ci5mk2avuhlz	{"id":0,"time":"2027-01-06T06:06:37.299Z","revision":2,"author":"server","action":"key.save","subject":"key_ci5mk2avuhlz","detail":"{\\"name\\":\\"admin\\",\\"toolset\\":\\"all\\",\\"permissions\\":[\\"admin\\",\\"approve\\",\\"call\\",\\"feedback\\",\\"metrics\\",\\"run\\",\\"select\\"]}"}
3	add_entry	{"id":0,"time":"2027-01-06T06:06:37.312Z","revision":3,"author":"admin","key_id":"key_ci5mk2avuhlz","action":"tool.publish","subject":"add_entry","detail":"version 1"}
4	custom	{"id":0,"time":"2027-01-06T06:06:37.312Z","revision":3,"author":"admin","key_id":"key_ci5mk2avuhlz","action":"source.save","subject":"custom"}
5	custom	{"id":0,"time":"2027-01-06T06:06:37.359Z","revision":4,"author":"admin","key_id":"key_ci5mk2avuhlz","action":"source.credential","subject":"custom","detail":"a bearer credential for http://127.0.0.1:41865"}
6	tower	{"id":0,"time":"2027-01-06T06:06:37.364Z","revision":5,"author":"admin","key_id":"key_ci5mk2avuhlz","action":"source.save","subject":"tower"}
7	ring_bell	{"id":0,"time":"2027-01-06T06:06:37.364Z","revision":5,"author":"admin","key_id":"key_ci5mk2avuhlz","action":"tool.publish","subject":"ring_bell","detail":"version 1"}
8	melt_bell	{"id":0,"time":"2027-01-06T06:06:37.364Z","revision":5,"author":"admin","key_id":"key_ci5mk2avuhlz","action":"tool.publish","subject":"melt_bell","detail":"version 1"}
9	ring_bell	{"id":0,"time":"2027-01-06T06:06:37.384Z","revision":6,"author":"admin","key_id":"key_ci5mk2avuhlz","action":"tool.publish","subject":"ring_bell","detail":"version 2"}
10	ring_bell	{"id":0,"time":"2027-01-06T06:06:37.398Z","revision":7,"author":"admin","key_id":"key_ci5mk2avuhlz","action":"tool.hold","subject":"ring_bell","detail":"version 3: `times` was removed; `tune` was added and is required"}
11	add_entry	{"id":0,"time":"2027-01-06T06:06:37.402Z","revision":8,"author":"admin","key_id":"key_ci5mk2avuhlz","action":"tool.policy","subject":"add_entry","detail":"{\\"bind\\":{\\"ref\\":\\"context.ref\\"},\\"quota\\":{\\"calls\\":100000,\\"seconds\\":86400}}"}
12	ringers	{"id":0,"time":"2027-01-06T06:06:37.411Z","revision":9,"author":"admin","key_id":"key_ci5mk2avuhlz","action":"toolset.save","subject":"ringers","detail":"{\\"name\\":\\"ringers\\",\\"filter\\":{\\"namespaces\\":[\\"tower\\"]},\\"versions\\":{\\"ring_bell\\":1}}"}
13	key_6u4lfylm7yef	{"id":0,"time":"2027-01-06T06:06:37.415Z","revision":10,"author":"admin","key_id":"key_ci5mk2avuhlz","action":"key.save","subject":"key_6u4lfylm7yef","detail":"{\\"name\\":\\"ringer\\",\\"toolset\\":\\"ringers\\",\\"permissions\\":[\\"call\\",\\"select\\"],\\"attributes\\":{\\"team\\":\\"north\\"}}"}
14	key_mknhnhz72tt4	{"id":0,"time":"2027-01-06T06:06:37.419Z","revision":11,"author":"admin","key_id":"key_ci5mk2avuhlz","action":"key.save","subject":"key_mknhnhz72tt4","detail":"{\\"name\\":\\"former\\",\\"toolset\\":\\"all\\",\\"permissions\\":[\\"select\\"]}"}
15	key_mknhnhz72tt4	{"id":0,"time":"2027-01-06T06:06:37.422Z","revision":12,"author":"admin","key_id":"key_ci5mk2avuhlz","action":"key.revoke","subject":"key_mknhnhz72tt4","detail":"former"}
16	check_6befc0c0627b	{"id":0,"time":"2027-01-06T06:06:37.425Z","revision":13,"author":"admin","key_id":"key_ci5mk2avuhlz","action":"check.save","subject":"check_6befc0c0627b","detail":"\\"sound the bell\\" finds ring_bell"}
\.


--
-- Data for Name: calls; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.calls (id, status, deadline, sealed) FROM stdin;
call_c1cdd771c9091b4bfd10e0e2	ok	0	\\xd38f723b84a07ca29e71b34c93bb43fab69317cbfb0e46264a45b57a372c3cc0aae2b269e03fa35f8ab8f5d5d48925e26c027bed599fe671318f4cfdbf36cf348d61995e3f5d20e854515e4b0e0a752e4e389975cfb66c96adfb31443841f567d491c46bf738304d30e76de23779922d7c9e5603b6aee0521a573b87ba4c539bf2d09937ab43ce4845a10290b269ef4177a05a210d052f4c330ed5d5413ac521d03be751945409e3923aef8f05ab1b87c2f33b86b46951b620967af046408e0752be5b16e7bf39cca50b7128a9693a82dbc682954846bafc0b017fc1f1c1347afaf3a3a4d2cf7e1fcca13c36ed52d8cdb3d48d6ce813d03ce1dd3c5a23916a8d8c23ac04e6f1deff875d8bee372a263348ba695a3dec1f87a54bd4fdb6c6ed5ae7d035b3670c93c9b2c98a54329b8ec2bcc228b3656ddb78d27e94a56a842ff13bc4b25e2d1e5d3bbaca3e54a49ecd9e659db88e8c22fe72ddc4c77a0d2a0e553d5d67aa4b0a22144fa15f2344fc1187b77e39e1594414425c11ba8a484af476a7ba592e8271352f476741655bcda936a0c5f1f3927f474aa315c1988b77bbc972fda132064f6b267bcbc6216aa409fc952ab5e47c9e577f6e61e7762671b136a5408234c034aeac7efca48782512647f98552ea
call_lwbgyvjqze667tu5wtfvweydsf	pending_approval	0	\\xa6129b90695ccf83a4042eedd5d0865d03d61d19443b0be24e59fa0141fbc5eafd4ead89d1cbe94865bbf64bdf4cd4f913b693a1e6f449275d71e7d3c26c67bf2081f4f160dfd6282b85315925d0f52a5f6f8e4ecded13853b3e72240091d0098bd23be6e1df564d1641fc7b1fbecc34c41552e3977e331ee31a27f7a06f3bf6666a5d17584a75191136b597c3c89552ea3da119b26278bc9901e37f80362c19ed8842af6b1c9c4b580447dca551890861dad8fb9fe7b8945e1818240a95be6326aa6aec93e44f55e5580a25a2e6b4e844a94a71e5a67fad1597c8c1ea370879ae646fa94c80db005c80b8038f6ca29fc2865694f49b2be4f98dc322c1d475abaa66974522c26b332282087549c6868c1fb743821cb82e37c6c3f1c4e4409ab68d62793a6eb54ee598df02b6303e674d6a0fcd1db5a6ce7f0efe8ac7a06d9b591620f326c8410dbb5fcb41ebe3df043e46f8df331197e7e46ef5e0c32fd55d658028690e6e08dd643b3c2132e3fb0202019c5905c26a12d1fa11b5b60f3d2336ef4f6be9a33d886cae06ad037d9eaf5582f8ffe0d2c90be175d734d4561530ca6343b22736e29d531a9ba709193ee155fbd03d2f1578d8136721b6ed4d023dac19a8af4db7c5491ecc88a948
call_4167b6eff0d2e2d3ec3fcbea	ok	0	\\x6bec5f4856310aa1121ca0389aa998e39c68636e8dc46ffdc530b2f7e5f261e688a40c0e9a55f476dc66ec5450772dbec3e0e49aba85c82f2e4daac332d0eb2e6aec5cdc5d30b9410279eeaf774ff9196b060e4264fbaf6219bef06e13de23400c8f399f79750e84df6bced15036f2474bccd5fb5ad4bc9a1b9bfceca59b8ca32a692090795e71acdb6f6c2a5ef5de2d0ab8ab88a772fd494408642bad17c76093aeb2f2fe8dca22535aa7b6b7c41c29c396c98c69cc37e27e7d06f3cac67b74682c0359b062aff3463c9e96e7c36a50d2ea6b5dea2a264da77503ed5bfdcb2c91976080a163190a8ef81470098a1780cf7f579e897cf218451ad025245e5a0b3d10356781082ea837bea3094f2aead82ae57e05353abdd30b1afbc3db985c6e2582e9c477c7e3f072255d55dc62f6fe41f67bac3e4ea02165af7ffc3c63314c1f3c133e3ff2cf7e9b064d55256ce301d68d60d7a11a94c35d7f83487c5f860f869093f6608a044ea3211f7a4d550bfeabb292b445ae2153ff3563906f62e6b29bbe597f1d635be6e6d215e94dbddff033e676c0504af49d21c874cd55998b5b0366df94e6a865ce0e17e02118734abd74fae1761893547c2e5cda8e8bb9c79b19ff726170e602e1936d0cbd329c370b9c8695bff107e07d95de312ba8d155fea15e37334ef413553fa1b9e6702dc7e6074c7d57f060c6e7cea50316b3064574dec567ba4e574f7a590e94dc4146984f34268814f83639c028c71fc6d38c683c29fc56e64de0ccf505039fbe06caf7df1e95f370eecd40ab98b7b82bc4ec289a2a10f10164532af3aa95524ae31d0a234e6a
call_3647107ee4ee8eaf18ea3954	ok	0	\\x317e7604242e545ae41232f9798b9489a508e0408aaf253caba04c17df711870cd4b7f190d6ffe7d247ba7c6c4586906f079b9624bc1481ad6632afa59be70a59b0e47ee82b87bfdf3387a57e2abaa65716518c6328135eb1162a96bb0df43f98065b7c2aa4c6a7aa9a23f2ae6adce23c3cb477edea672a6c882896e94fdaf2e824fefd5679f70a22f20d276e5bd873abd9a4de608c3a5741d85732311b49e419faaffedc44968640fa2dd24981b2ea6799337a0e812b08a9b77b3170660e91c16505c78468e4512d840c9965627c9540ae1e2cd00900bf628707118c38866f2da26b6e0959177e84f39ad81b6f60209ee4f003e74408be61ca8165fbdb55daa435169193da422007038dc4c8a2d36bb372dc26baf3940cea96e21578b0fd82d0fce3168972af4852bcaeb628e0d7c4334a780e36bb61558dc881ce08fc105a9a2d7f011537cdc26bb689740c0eb346c7565e8c491c1bf1bec2318b1f59eab4416f8d8f2be37d8ae59cafa3a9e44d6fb71173d10118d23939c913b1bfa64114050b01d67ebc67df115823f533245b5b5618aaabf4c354a8501b395d0202ac5ffbaac102960330bbb7c646e71e40abff0e8bdf5a13cac8ef7e3e937bac98ccd61c730688ca0ef6e29f82f646e06e22aec1409fa8ea01b645be081339e5b38d8c1d93b1f2e4ef63ccb506e1c6151de2d5acf3fa9408fe38bb88ed6336e42925918fd68501eb13bd332929a4ce8a9ee942c3b3a5d850d44a05b0dd24e8aaf432e9e058bf97f18e8e4863a9ffb2bb703a43b2a0a645982a45e066a0f85bc33a03990488decfa83de0a6ab1662095
call_b86a1daa742a054d1c9455b9	requires_action	0	\\x1f6fdf5c11d841d539c4ad3b79bda1aeb2188361fb6fb3f27bea6a748fbb504213e709b68eb54e5772feb417104b8a9b8cbf5070bc3440ed12fa953e9b29bd55057fe8b792d83b35f849b52afd20bdcf22e84f9b4c5810c6d6fcd976cd1ea6564e898785be7ba58833cc875d5bbddfec58ca1222a4f0fd9d0f39da87cf8f76189dede73e570e9ce393d20b3041d0f9bd39024fd20feb4bbd888972cba1c0db4e741c8d25b78747916cedf9c4f049bea526ec0c0d3ebf679ac9f273204c38789d7a0d235b59c5d51ea10d76bf8e50b7beec6d374745f08283b6a7f6d29b36acf2f41b9e5205568b7e4364a54b5845b412ea9a00e99fe0fa3c451223ad065a8a84cea1aba8dda66e82f7430db9be3bba3c3e34d0d99c7e62c380a3dfd89f57996eedc82de778af800ae011ae8e78150f70abe4ff9a2aed3b706376e5ec4b0f08ca9cb65013ffb0758092be192020323bb1472d1252e57e2e086adf620f86d0ead9c663c8248d733325369c409ffcc5c4ab17d5736ed719f1eb494241ef48df1cca64fc9d14c31bf82dc6147a9024a51286a0b4d12dd0617cf706c4d9d8cabc6641c037ddeb653dcda5da1fc7fe94590c8b86f89ccae8ad10c29f535ce617a7b9a94785e78adfd574bf65c8b3d0e041a5b0553be7e71d496f555f7ce7490c6f40df58325d9d43bd12fcb827e1342390b8978621128d907e8a979bd228571597936ca3c06189170e8ba598501c96e6d0350251dd7d45153ce9798960f348587f106793c6c170d35c48d88c09e9f94ff494ac192caa3359d55d6aec0d9c55715de605c149d070ea888ea3991409ffde6712db53f574b6098e44f06b81d6ce9cbbc367fc9fc635a7
call_6394901b1f4853a1479d3930	ok	0	\\x1a1be1d11da24e1b83f6f7cf6ed7d256fe8fb4b77c6f8c26d177d4ec127f9f00f75a809f0d196e7bd77217996fb8344115f7a5df0e3da0845ae550ef9611abce33d4181a2411d36231cd0f8e374465e08fbc5ea3e2167ba0e2117a40b98c21737398415205d3e232361cd647703d8027193f49715739b046c85f70480859c3952e252f7c020a8448edb1ca1a091affbd400f106e38e41d18bc07b5a99111e923a47372d312e1c1dd0307674d0b85e650a125eb9a404c8d742702c256b3bfd8a48990ceb863deb5260a967a21efc2ccce15b3b67206c85db935af013ad6821c6c346b6ff5ad8445a53917c873daea0e6c3aed3611cc55aee74cbbf885d80a48fac4861e82c5934b834daed559e60252e53d765917cfbdb2da83047c06a141ea173e059821241c41885d14cfb99b0def24bcf500b501d4e9043e06dbbca59b997955129d81349f0b7b162a9f9d7d011649deef3d9a2411251d4516c0b9f79abfb05eccca9566a4f48003e1f5661a4ddc0d61883e7b6fba7cf15d4fc099de774ee157ff8b6e95fcd0fc0fda600fb8bc05c6ab1154ec41ebf69614aeae4978aaaf09d47bda21a63a11f2d4026e4f5fe3ae8782053abcd8486c445885409818d2e50b04aea5ef0d1d5894088ac0f61e157919145208c9fab026d805107d9cc57cf726d5bda66cd11a90d5049c32150d6ff2a1bd6e5d51f1bf1c6f24aba1010f54fca203ad978d3c01a5e509c0caeb207cb26132960d293d97efa859eb62c209c907ec6e3d05f333405437fd2c74e8694d3f4e20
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
OARE5HRJL66XB4HQ6LEVI6OI3X	1	1799215597501
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.events (id, at, tool, key_id, run_id, category, record) FROM stdin;
1	0	add_entry	key_ci5mk2avuhlz			{"id":0,"call_id":"call_c1cdd771c9091b4bfd10e0e2","key_id":"key_ci5mk2avuhlz","tool":"add_entry","version":1,"fingerprint":"e73d1437ac6f556a0ce29a81d324e29e","start":"2027-01-06T06:06:37.4366763Z","duration_ms":6.52,"attempts":1,"success":true,"output_bytes":21,"upstream_status":200}
2	0	add_entry	key_ci5mk2avuhlz	run_7bd2c1f13541e84075bc5474		{"id":0,"call_id":"call_4167b6eff0d2e2d3ec3fcbea","run_id":"run_7bd2c1f13541e84075bc5474","turn":1,"key_id":"key_ci5mk2avuhlz","tool":"add_entry","version":1,"fingerprint":"7afdfc5eb015efd4c5997f0239a92cd9","start":"2027-01-06T06:06:37.455618984Z","duration_ms":4.097,"attempts":1,"success":true,"output_bytes":20,"upstream_status":200}
3	0	add_entry	key_ci5mk2avuhlz	run_45c2cb70bac482e13634d332		{"id":0,"call_id":"call_3647107ee4ee8eaf18ea3954","run_id":"run_45c2cb70bac482e13634d332","turn":1,"key_id":"key_ci5mk2avuhlz","tool":"add_entry","version":1,"fingerprint":"87432c685b25e385f4796c694dc007ff","start":"2027-01-06T06:06:37.473557325Z","duration_ms":2.34,"attempts":1,"success":true,"output_bytes":18,"upstream_status":200}
4	0	ring_bell	key_ci5mk2avuhlz	run_7bd2c1f13541e84075bc5474		{"id":0,"call_id":"call_6394901b1f4853a1479d3930","run_id":"run_7bd2c1f13541e84075bc5474","turn":2,"key_id":"key_ci5mk2avuhlz","tool":"ring_bell","version":2,"fingerprint":"6f81772d46a99495ea767414d909f0da","start":"2027-01-06T06:06:37.463596446Z","duration_ms":25.232,"attempts":0,"success":true,"output_bytes":9}
\.


--
-- Data for Name: feedback; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.feedback (id, encoder, tool, key_id, toolset, key_limit, embedding) FROM stdin;
1	sentence-transformers/all-MiniLM-L6-v2@int8v2-1a68e62e827b4e19	ring_bell	key_ci5mk2avuhlz	all	50000	[0.051075216,0.024541324,-0.0703547,0.004219892,0.10304827,-0.00067938503,-0.019859081,-0.06763571,0.01811876,-0.03616787,0.047684085,-0.027389282,-0.04949449,-0.019918077,-0.013577417,0.048213802,-0.0222101,0.044565115,0.097677566,-0.024584783,-0.050050072,0.0624132,0.08975052,0.03728158,-0.0035862597,0.017450945,0.09668288,0.017034989,0.019875119,-0.040505994,0.046761315,0.09696228,0.04684162,-0.07162245,-0.029666139,0.17365226,-0.006795949,-0.009955176,-0.03356997,-0.0074119703,0.04458526,-0.07503553,0.040309496,-0.025308296,0.012217712,0.006182641,-0.026423926,-0.0033823152,0.05512599,-0.023006072,0.015527664,-0.081420384,-0.05991795,-0.056477822,0.036357425,0.060985126,0.007538759,-0.025871972,0.093254045,0.045233775,-0.057770897,-0.018652253,-0.03076009,0.0046474608,0.08344772,-0.015789393,-0.041006967,0.022323573,-0.031561166,-0.09306206,0.021473445,-0.036377795,0.043484796,-0.07883283,-0.060561866,-0.038046967,0.008333975,-0.03738191,0.07330873,0.016835097,0.00051987194,-0.054104663,-0.007598872,-0.08160977,-0.04870323,0.005206555,0.035417832,0.030099565,0.052742433,0.0083456775,-0.05260194,-0.015261534,-0.06107612,0.06823287,0.010854757,-0.018076515,0.005979872,0.014866763,-0.094091825,0.1343979,0.06538734,0.0011166281,-0.05927782,-0.04722185,0.010906064,-0.094919965,0.03665679,0.029046485,-0.061000165,0.00622234,0.03274013,-0.049915,0.016667115,-0.0070604384,0.051446535,-0.061867435,0.06332529,0.07953236,-0.105820276,0.060621306,0.04626566,0.051058467,0.0021710277,-0.10823091,0.016888091,-0.032723043,0.027381642,-4.5096966e-33,0.027315108,0.0429629,-0.122366175,0.06300354,0.11397146,-0.08271897,-6.571991e-05,-0.0013982159,-0.023781996,-0.009941321,0.04430565,-0.009136108,-0.06485161,-0.07592607,0.008666216,-0.028993651,0.0012078965,-0.03393154,-0.001940696,-0.059309956,-0.050637025,0.08732998,0.03205147,0.008706203,-0.016658956,-0.04175422,0.0021441106,0.0096145645,-0.031175353,0.042428516,0.04021354,0.022964181,-0.02804637,-0.028857376,0.021128096,0.0052252114,-0.04089335,-0.038638834,-0.083459966,-0.021582255,-0.07062976,0.021164589,0.0056190635,-0.018957684,0.021478917,0.02307644,0.074741356,0.054780107,-0.010955724,-0.017326102,-0.00038101408,0.0074785673,-0.13421243,0.043399174,-0.04322707,-0.034911685,0.006766351,0.027403347,0.03857287,0.0067947423,0.0032575813,0.025593167,0.024345662,-0.03117215,0.01356387,-0.050199226,0.021541249,-0.038114358,0.002214784,-0.026820738,0.090436816,-0.05016868,-0.00087157154,0.022162402,-0.062014535,0.06281721,-0.0056199306,0.0042266054,-0.06195852,-0.053550817,0.12645474,0.047224347,-0.07013976,0.081998415,0.07972048,-0.0130308345,0.0222753,-0.008448918,-0.09545285,0.020389576,-0.08117655,-0.019608654,0.16545443,-0.057736803,-0.0010305488,4.648517e-33,0.062155336,-0.036044475,-0.05370213,-0.030014334,0.037448615,-0.03723143,0.03772661,-0.0053161723,-0.047143452,0.05080163,-0.12346097,-0.028704632,0.015701804,0.05366439,0.042287078,-0.04201724,0.12070834,0.07102632,-0.025454162,0.059989143,-0.03273295,-0.0019254921,-0.037030403,-0.0058920723,0.033605907,0.11490972,0.0039922753,0.021046434,-0.094752565,-0.025575621,-0.029447563,-0.07954771,-0.00027502992,0.023254212,-0.04451954,0.09601989,0.072904475,-0.062742144,-0.054530878,-0.0011377243,0.0763668,-0.0074621537,-0.114872836,-0.0044870954,-0.048283294,-0.021724122,0.009883135,0.047711786,-0.043235414,-0.006987571,-0.018615127,0.099390134,0.0047009033,0.023190627,-0.034787577,-0.022312602,0.07853893,-0.0419901,0.068153016,0.0039116708,-0.035640635,-0.019942375,-0.053779982,0.03103943,0.08958811,-0.018455131,-0.025252737,0.00975534,0.044648807,-0.0028849114,-0.034094747,-0.0024159052,-0.032323197,-0.055521935,-0.039450772,0.0444078,-0.0019957344,0.05996896,0.022143262,-0.07040268,0.051288962,-0.16623473,0.009589851,0.06975049,0.043439034,-0.019429661,0.11032495,-0.0045005674,0.07354423,0.035255115,0.02441394,0.012400256,-0.0030802698,-0.015590504,0.010582622,-1.3161707e-08,-0.074889354,-0.061466616,0.0068205544,-0.0072664707,0.033149093,0.0028938956,0.025267605,0.026659723,0.016639417,0.1502059,-0.006420763,0.08716601,0.05594045,0.059789468,0.027114457,0.040170614,0.0010624143,0.012452575,-0.062057585,-0.04340592,0.043043416,0.013183929,0.021740315,-0.018018749,0.0025135044,-0.056074996,-0.06603024,0.039286543,-0.0053444016,0.044717073,0.0031634278,0.041608393,-0.023702165,0.024233801,-0.07367351,-0.019090494,0.057613883,0.022632647,-0.021554612,-0.015423184,-0.00045778503,-0.0070750127,-0.010027236,0.010690792,-0.07829897,-0.01101214,0.08800122,0.042338382,-0.021963207,-0.018722232,-0.022953633,-0.03370653,0.041542407,0.053418674,0.060249057,-0.077433914,-0.027437065,0.049991462,-0.019030616,0.028017225,0.01985806,0.044559743,-0.051574744,-0.08324109]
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
key_ci5mk2avuhlz	2	{"id":"key_ci5mk2avuhlz","name":"admin","toolset":"all","permissions":["admin","approve","call","feedback","metrics","run","select"],"hash":"14bf468ec2c01fd47379e249b530acf9c21a99eecf00a4956cadc3e4c165e0f8","configured":true,"created_at":"2027-01-06T06:06:37.299Z"}
key_6u4lfylm7yef	10	{"id":"key_6u4lfylm7yef","name":"ringer","toolset":"ringers","permissions":["call","select"],"attributes":{"team":"north"},"hash":"89d6b8bb5ec1d0cb06f45c14f4ea7ed1aca90216a6e3abdfb1a5d94d1825aa12","created_at":"2027-01-06T06:06:37.415Z"}
key_mknhnhz72tt4	12	{"id":"key_mknhnhz72tt4","name":"former","toolset":"all","permissions":["select"],"hash":"a397a33bb6a44cd4589addf42361eb5c4a833841f195dbebcf61e5864afd7831","created_at":"2027-01-06T06:06:37.419Z","revoked_at":"2027-01-06T06:06:37.422Z"}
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
tool/add_entry	1799280000000	3
\.


--
-- Data for Name: runs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.runs (id, key_id, session_id, created, status, epoch, due, summary) FROM stdin;
run_45c2cb70bac482e13634d332	key_ci5mk2avuhlz		1799215597469849	requires_action	1	0	\\xc148660004a7dad2feae7646ff887236a02c01deca0627c7376827f4e9242af4bb8977bc6e598cad1f7da39088386a7a2e2ff5707982aeaceb6e6b644ee2627f66c6eedc240f1af03c546ebfdd3197a7007d0389cc498550d4cdcd0228752408dc370d726daabae68443bfd2ef2416d20441876ab360446c98b4b23d1b1baeab2ce49a13d85ade6b7fe930d70e994eb97e1dc8967c04f711ed76ecb753ff124d1d883e2f7c2e35771e917f558f4365997a38d2d203631a3ec59f72ab842459e8882719bc26d0fcf7110d92e0023b1c550cff5df1aeb82b54581474b3dc657c22c4442a55be8ae1dce51d68ed37b592f1c504a0cc8195bffbcac86c5bc1ea80560eede1db008a29a79c4e5c4d6e79eb836bfdb6eb44b1ae62dc411f664386faffe8998cd11a63f93d314439bc0c66febd7e529217e24dd3a3d34f402181d76b236999e9ec36759144cb9b77613a726d8786b31f245543b6cc68a65efb3038ed389bd9461afcc015c58b9cfe4cd0b581bdf7043f2cdbb172208a7d625f642dd2c4071e7b0f7a495724b347294544e0c6801801a1dabe19af25767b3fd02c4b71681bfdb03eb1c882b4565a816bd442cd69075cf7563390784b7c360d65b6da12383ba560b00bbdb4e4f6dfeb62eaf7176579aec8ce5d48d082ce83a9aeec4bf8ab459e8bb52ac9228ef35271cc217ca684e9c874bd7cb20abca6245e5898d52b8aff5c3f08ef521bb97f935e5893d426dbe61c565886d81d49f338f66bddfa03d6b7ed0edba815f2cdad7a7da1e25fee9caa934b8c6993b9b0762ffd5d75775df6
run_7bd2c1f13541e84075bc5474	key_ci5mk2avuhlz		1799215597446594	completed	2	0	\\xaa213b8b422c1e443f31f0c320fcdbede33f58156656cd114aae7c593d3fddc929dda89dd06d0a1200b764e3ccf34f0c4d5e6ac86be6711e6b304457069bd60ad511f7da860b5674c24979b9c1e5426ddd062bf1d0ae116d6ffafc29344de36cdf818579e8fbb67d4b21045bbb45345f689524100ac80d49bf9f35717f958175643df1d4e6c63154468e0e65fc312a6e91c023ebf54b45a9743e357519131da21c8cba61fc01fb78701cc0b8141224ce59aab713ccf80a7906453adeb6830c049cc72e3c709b7225e73a13a70228d77548f37059d8de08b6325bade2ec552da51e55ceb01a99ca638c1e3b6ef804d56b19b7788f5992df3e947242f7b32bf44867a2a301195c57e31c2cfd09faa66907987d2e8b272cba3ad671a261677bac8df721421bdcadf5d5b39962a758a18fac2ea74e4fc133ce7edc19017d7b98485649b89dee3f78b77523376842f7df5d6903bad983cff16cce1358c92f89a7ef1cd60df82dff90a29e26aa9aab0398996c9b73fd619fcfa4079872aaaed0927f79e6117d71f834cfe1f84489987d71fb0f2539b631881ac38cc93be274a4e0d7c6ebc757b2fe8656780769827c87fa2b576b172040373ae4eaa5ee32f75813c0012efed4fbd8e4fa9ea217d02108676318d7612fffeba732677edee70b44540e0688f081b090e0b0d2e25bcf575686ec0db7ad04b0bd0247649de5a1ea13c0f7d8a45cccc69deb144ccfa532f1218050adcf0426d19a6412380ab398a5e793a78736a0451fcf7769bb3ab4eafeddd27b37c41c33dfe018cddba56ed1d72d597daf3f72457f88fddf0d335645948721c8fc04e7093b4c586781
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
custom	4	{"name":"custom","created_at":"2027-01-06T06:06:37.312Z","credentials":{"http://127.0.0.1:41865":"a8RDZqZchtrUQuVicudADISxtVsn+p575yppgSMvzSZ+jGEilaktBGfGSYZbI47XU6NxRnBFvWoPh6JjrW4VnHQk4fxHzJGccEKnNlB3Pt+bIbmg/l2yzAcXZSqQc+u8uOIfVZz4Z7OwdcuM1yl5nw=="}}
tower	5	{"name":"tower","created_at":"2027-01-06T06:06:37.364Z"}
\.


--
-- Data for Name: steps; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.steps (run_id, number, sealed) FROM stdin;
run_7bd2c1f13541e84075bc5474	0	\\x96e1e30f32947736bb886b1efde11b43ae4fc83a29d2a3674d29a705246b7150f8219d3cafd6d2e3cacb9c6f394601e2468edf8b20504f791a8e316b9ecd20dd3a9c0a546a1ffb40a317e025dfa1c815224486fe246b7769650af7b549a326132e357bfe0f7ef88b1336c110c0ab198f90333da543a3e8bc921e42413a58a191169bc11a7da62097c1ac9e7e6e6d7fb99dc354258bfaa5c818349e30b82347a857eb65eacb473043dfd2d36a632498f19bde230c87db4a18f84d73c4b65816ff3407af98c9a6606fe1ea3c5c1b8c91f0ce958954b0cb68c262acdb2ed9408b79a220b5c75dd7cbcc1d488e9988652c66ca82c23584edc1fa12452e449fc9b5f179f9871162e00dbcbf27b99396885d557926700ebfaa1fe9c07fb18178083eea4d6dddd2fd84e018edbb3790d855f9c3a4ecc9c7b5a14b3c2af5262473c35480c8d2f9ce7c7c70cd5bc84eb1eb463adcefd64157624d72c6552dec5c242be82c8baa7945cc5f719fca660e356dfae8dd4f2c2407cf8b8d9e69be12aa3ef766b8aac271510035a935f71c1805d4a6604f7fdf2c2921cf522f99ef9c5fc23a952e560ba4d6d59f43b9f11496844a6eb8ba75bac2faa65a184520b19c66c9c17fd06de43b2dc0e295f8b9683ad59eb99a0f74b5854654d2feeeb36f555d0f7d68be95a953552bd10bb68c6f2731d6fd378fffc482263c09bfe7defb3282d96f2ac51dbe8b5cd3582ba5e410449e596b16eef6935592e8f8ffa7d0865b40d0b1f28b2e532b03bb19414c9d1c13da1ca2cba0786c63f1303ca6bbe8c5f461396d2ed57f3f1e4e0a90ad0b316d8933eb4b132e2f255b0d89038f3f0314ee8260d528a3c8348c648c5d6dd8c10557e8372e5ae879ab9b1b0ba5c3c3a0c11a1c1239d836f88d1bfa6ffc188937db00e41238b632165d7a6577981eb3eaae717125fc3a981e4c2d19708ca17ea71f09250e89c71dfb65ee87de67bb4c06feb784a276612b683ad8783fe1af5c0608a33fbd5c913154611cfb1e7b5e5dfd1fc0ab4313f69beb5227421643a502ab9ac93222cb0a0a9f9a509791cbd83a5f2f55996a9e9cdec8fc5d946105a9548ee41df4e9b0eb0977730da1220c19ebc50a5e163f140dc71cd7ca0b6d626849a179fa93d673f6285f99157533c86931f0753e23dfecff74c15815993b72d61439466969113299eefae84450ef501db6bce7e1b22d9cb2c140cb33035356d68a085c62a254f22a8e5c65da8257eabe46406a683375ad49bf9121617000d2cf2cf7456e7753e82e41543fefe81b7d299ca6346e89cd361a58198befc078f6687bcb510fba669e6e0c8d23f94634a4d9b1578076d07edcee845d9cfa54a3db62bab834b2f6b76a75b3496b802232725523bb752087b74bdb25fa753bda4e814cfa605fb4a94155559940f38d4c86d3f328ba6168be4e5285fec3ac4f4ceb1fcad3cc2eebf7f2a5720fe562de7a6511ca2463cb160cc545405be39b62523c3b3a944e10aaf43d0931adf846aba0c3e5a57cf0760c8b6512b4c76905e2686f9d8e3c749875bbbd44c180db79338a5c18f86dcd0ada064154a5e8f630e697c84a8ac89cc16d238c66450788e1a67323a37b995c133c50d3ea502399341f2a7e054696f98b3aa253ee163ab9bb9631209af2fd7f7b5d82953799785b4f66c0998754207a94ead9383ce5f14cc32e521712489246cb383ebff0c89d61b549090cd6f688b8ff57bc5ef25d497e4f0b2a58cd5b6d41d3967fff143a49a3dbfbde91abc47f1133a3f419d77fb2a61ce2b3d1dfb13bd18054dd7762b9cb0f4484b0ec61627fafb15ceed2e6e1939b15cc02c415cac85ca66113464cf215c558e2aff19cade6df7e3c613a911a56ff1362a84564a439a4cd9c1dba0983e4286bf4e8ea4954d938ae79600adcd4ea7a258c458e2e2a97fccfbc90a02f1a86a565350fd5794bdeba20d9897247bc0e168a46295bc1375bcf3b95bf3293b302914dc6d749a77a9b29e74639f2be028bda5444a09ea04ab6b6103729c5cc03fe2ec7e458058e06fbb79d92bacf51745936fbcdea395f069cf831673aa58f9a5e823881bc5dcdd1464f373dd750ad79284c67b87274550a96ec835ff3e580efc872e9d68ea668f1f16a13df4d09c8ab262227aa4ec3ed75596cd929cf6952860f7b86f8d77bf4fac0ace8950f79c08d24a0551846892ff7fc59f574b84dc3c413d88ba73ec85d2ceab9d539791fd0825e0c92319b32c44ad8b80d4d5e4e7bda5fbe04cef65ccf2c7a125d3407d013a11e806c7ab9da16dc4f7a7f91a65ad906abb8fe33675f67077c9acaaf3f1437cfabafca7b79a22e98b493a6dc3c81225e211eeb237189c9de5a37ff67e35020a055dfa00e0d167d97c61c6795d2b9273aba9e8adeda0868097ee05042eaddcaed8b9cec25259d872e10f8e657d42d1aae73bc0425b2016a2bcae205b179654d44a52bb79875e612b396e24e7d14583d6c1b61cbb3133ab44a515fbbb61b069e8388ae05e5de872e6ff740b5008b562738e8b1d5f20e09be4b61083f95c3620d71a51a64e5d926a647fef35c11ba14ac87af99390f7b3fb2cd86c5eac96248f584c31495a9dd399d5b7399e47f6902338936d230b57065ecd5d810413bcc002d8e5dd1446a1798d521fcc35470b343b0ee1908e42447cfe0f8470bf06da934c2be35f9935ac9f34cd502f7462aaef1224d07418101316fb7dd5d863f91798c50a16eefd1b28278f9deb704395d4c0a8e5b317fc25849b85ce8f9b4212c51609269f1b5722bf2e53fcb27182a4a52c61e946db38c69752ccefa3f6508f23d4d1c2140bbd4d0c366dcd057a98b80e8cb29341b70a506a81c51fe586d910db4802f6d79d649df0d05c61f62a8ca778ce777479edca1fb64d3a9570d87c23f61eaad77e9473954034a86b3311059a07cb19db0cce16c1e0edd0849730fc2fb4b7be12abc2314be0bd613825622fcd3f4e213d2a978ab18e37345dc05caa4ce752dddccf0d96ae477d833492a67a1abd61c720ff6c63b70917440a871be1c582a3a30151876860806eb04a210083dd47746ac5ae84c7b399b4a9d2fb91fe7547ab97b0c01c69791ce1bb11adc0641dd58d05fb55bc8a828597b1f82fc38c4cdaca4f551b137262971def5e4b2676df6dc5312d7b00f082e59b6ab8f6e77bed44868720e7a99285619139eec04984191bcbe682da2351faaf479724e2f139752b9e02ca7594a77c9de3944ddcd164a41ea3cb5e3f9a39f8ba352e9fbc43444561d908a66f73fa6f135ddad5328196e7e81
run_7bd2c1f13541e84075bc5474	1	\\x2e740b930ce5a1352e1459c68a25e31d9374b1ddea90302a84d92a0d1f7e4c731a5b46b1bb4425728f9fff6bd7b89fea7e6a26893ade2e1f84f8134413f38f598452870edd243c4d3c74c66e8ccbbd946a331d9fe13f916fc080e1b1fcbb79398d0cc2ee994a64886d6bd3216744456abf5c9c8fa6427dadf26cbec30aa71f9c6129e2e72743b61584242f0d12cfb4e86ee2b58a07f8297bcadbba0bb26855c3d8af78ea6137f01406e21a05ddb74d07941b77354eccc514858fe1e66b61b569b1dcae27c4d9ddc3b6431dff8b5d579a2c24e847c80af20783523f2802d2deb07df63dbde574b8fc1ac2e52c2944301b0e9d4446ae0fbfedfe6c74f8d5198c1bdf72eb9339e526a0323c83296b61db1103954a3c9e5b54a589f7ddd11244c57716a58c2972f4ee00d5743e5885a38b5c59718086eb22a5068ffd7807f24614edfdaf28e87711000013c91dc0823be06d9c566ea1b00a912fcec216ad325f19c89a269bc5a87174198ed26c7e3caadbff9d6233cd02f813b5c8145ee8960ac2dbd320e01ab6437b02294cdf10c4ee3c24abedb79c316ac44f79ac918f8240db28ff3a4fc676a84bbd6d57e564fc86ebadc42de29e7e9790979248c6f8d5b633843b0a642a7df768eeccdf9023de3a4f42f2709cd07e8539b06f9f20c2ac247afa124315e84d95ec91719c9d450f9bdbde2a4678769d2dd957148c62011f303c6350e7379b6ef25d535d7891a816dcd2807897661563ef9c9b2e8c5778fe34b89df3a660b06ca7e6c08d85ac3791af921874bbce12ec8328493d66f8be7988945d8362be80e6aee2d741f0fbcf5e85de0eec1b5e22dd33a2662ec8b20f54053b4a4b83bfc8c52821d51b3ff55edfdd8fafd66bc7cc943e6bc98f0f0e4ae7eca38d46f6eea8a24d056958d534667e481dab1a7929d1
run_7bd2c1f13541e84075bc5474	2	\\x0e8fdb20e7b7aab0d1d77296a8df4bba9f2f24ef9b1082564c074c3a3aee28baa896906b948db10fc58418ff13351b9ceda1c4900afbd8a434e48983e1e6617e3dca4d8a64737cdefdd03e12c630e483ce4aff336f1c461d7fa4f16f4f03b4d379c9567915e48638bcd2f83a663b9be9c8a8c86f76b0b9a14cadb20861884d0adc2f8f120721f24fab132438e1d5eeb5528d4e969ea8fbf8859dcebb3880c101c1fe1a5c46d4e9372c3a245d9456498bede5d321bd0cf98be1485ec6d3948aeb109cc60837b60160e854ee8a2fc051909d8b6827ac47c65767be7c6f89bf5734960595ed9d9bd5ab8012435e88cb76b9d83580b063c1281e0d5b8a2a7433dc6c3a0498d9cc241cbcdde5d2d817c83f9f99eb9ab432c786b3880aa92ab6b7090b2600bd6e2190dc56fe69c4e453bbf3f5ab5ac56960bf6b5c7a37c6696a15d8079a6bf7bebb9981b95188c38da503d4216a2ec5c689d6e65b78b58f318a8bb12c80336310be52276aae703dd70904a036a9ceab6d63d471a575c86210d85ec533f2ae4984773f035a62a49818
run_7bd2c1f13541e84075bc5474	3	\\x143665d7bd6e7072d51e1ec0cfc032aec38814c2ef57b5ddbbbde471f1268e7176f5b795857a4907aa9297c7524b94afb05c6c0fcc08e08835c2fa1c61cbd84cdadce8c6bedb0bb34d2a95424b841443464850fe31335b0044534779bf6602efddc4e8b7dd72499525183b3c9c9140023f1fc76d6635b7c844c55f2ca70b3b54df974eca15116d7c0fc8f4affddf15a22d3548f226180788edf6379c498528c903b248cda056bbb40e95eda11d005702e8b7d2b1b79f631aabfc421e96efb33e04666b038e3e55f1b20d00d7fc80db98e7671fdf062ddfca154a7014ebbaaa80593c666f369bd960cd997edcebbe3fc1969532cc4dabdc07ace420e49de00f04e586b2e3b475d528fca64e60b926a9487d5f1d811b1b1042ead4a2aa4acb282ccae289d0b38b7a1eff818259372938f8ca1d50874eff0803a15f09163d5dab3fb02df96bddc6066107cace68156f5606eaee3a1a78cfe035aeef77489572b70129d54d2fa112a511d9e30270cd27b9dfd764d4f3f55d8eaffd434da1f70d20146b470f56afa16aac3d68ee2a7c2d46dbda50ac302404ba7844c3bac2185bfb461584f8bd77dbe069064f6848da07717a12140e7c51ad044372e5ed840904de294fa893e45faecfdef57081fb232318f1b0e3a9c4468f6bb320a1897c596680f74ac9c9161f7ff065329158ac4bf0bd08fe844e03d141b795d22bfa70ebada702370e2032c104101eb251b5201d19578085a2cf8dcead108133b1f778ff64754d6fa32b558d6e1c1b2ef8f6d393f8e86d4a940555cffe4e945b00320bb4a1ebb00ecec5a2e522ed82bbbbb9c1ff64de991339589bb6c30e56ce53611feab0439a5869e150f2675c0184ca45c76f8819724feeb323084431cf8599f2bb556c1bf42879e13f2e5bc81bd5ed3d1fda342225b15ef8b0e7dae0478d39be421c40524d
run_7bd2c1f13541e84075bc5474	4	\\xec36684e4e091d378df6bb8a1e56b4af70065a3545009a4da4c801c5c4532944622068732a5a13ecc6e5326891b11a35b894c271b9d999196cf82b0d337b5d811bc83704512a2e3906216fb36d29e23ce6a609fb6a900d00feff753bb6e8805e495b95d01b7fe8b99e3c48c849a9e65007411d906ca9b0f49200ea1785d6bfb0428caef155356233d24589b4f8deb9a403b8e77acd54f4dc44c991e013d0b238e3fd7fb037fef5208cde399dc2ef71586622c681ab9ec66321725ad4fc13b78971ac55f2526ccfc0ab9a7c0bf2a2ad85370ebc9d8dbad23277b38a85cc3e79f3e286111fb19c4fd468068d5b89a92c845d8af4744dbea6f46c8612a94df23a41d5bc3815b4004b7643fe177476d27b75cac48ac873d0e7ea9c0717f42f428c20a4552fc6c4dca4697359973a3bbf63de8e187f3379827f246cccc9f72b9b271f3df8c1bf31f367f5f879788cf7a5d3c38a7ed3f76ec3731f3c8bc9687022356822db12bce8c828363a225bde0b0e1addafc4303c507feebb15580947f89247dabc367376280244a750f05e93b75d5c833218508590192bb7135ad372f94fcf0934ec99e36a7a5f80b6fd1130eff3
run_45c2cb70bac482e13634d332	0	\\x0f012fe71016eeb4efa2bc3d338293c0e4ed19cd42ccfb412e276d58d0e62297793781ab8e2cb090fbd8cc6f48bf04dc43d3456582fd33ee94a01c74d145e2c875859e1b4b924c8162b1e9e9772791cf564bc19b8df6642fbda14a84f1e3553331a92b56c2982b017ca878c5a937d01f30e7404ad749b15ddccfd69b560a938dafdf3ef5d11f99b328aee02a27be102c433d5262df3d76020d8fceb613efc7dbd128417122fd0ff43be137f2d0ec9c567a021bb01e9fc511f7cd8ef145e182b1f4fafb58314327f31a31aa5a1e5eae8596d7c80a79d12b9a2876ef33b09b4769452a28b71f369b8febfee5f260f9ef70712318850e8d0a13c733a323a44e68ee168a8a410323b14c0d27ca14a7609f689f698f6a4fc2ee3c2658eb750897f2cb38f4c0f43047ec73f74e8386230b5ee94c5f13f3cc9b3df4c98dfeafb86d761772535fce4999cef2b44bf787da05bd5d4590995fbdee01d11d29bc2e519fa3709f893dc4e69d15fe5aa0d13f60396c20dc7bd26e1e481e861515f69de46f589e36080cbf3c7b5f421c29dffa7c226ab2af7b368c51d05b4dcd20cbf6de6eca687d70483645e3b0ed3c39943e3e647c621b6e690de9a641455f2f8284eb7dd224e79ab788323c9810330114ab8d453d2365dc058ebc0f64b1996b496e22779d090d13ba2b01ac6ea425972cc197d2a824809f9f23a70757dc46f8a6bd6cf3319e3a9b2842867c5e59d6b1497c78a9761bdecc62d9083890a4240b84cc289a44acee87fe03c0ea5a6e11efeaefb24240acf1d46f1c693e02ada368b303fed64549ad79d1b14ae036b4f672f412402401619aa787d851d8c1ed29a8fb23f67106799ec5fe14da128b164af763c96e81899c3deab36ae7ddc86f6e95cabb2d169a74b3f4be0e32e0b240e8c2f84207f7835b416f908bb6a349e7df43e69ba29aed22d9721a0544f3572be5777a803fe8deebc32563b0e2c38067b2cd9be2319a197c928eb5b207a1a8bea29b07c40f54e6225b96312d67cb0b21366458c7303323834be9fd117cf6710e5e7f847cec0e23679a762e364543e750cdb179d46f12f5e5ebc3393a4e898f76a8cf446cab4121933ab2c3332e12b174b264a0d3000204be89c4a665af4644b529f4ecdff113edabfa16be92ea7cc2c9a51ae25140cd5db30812c5f70a91b334ec787cd83e4501cc1653d5ce3787905460047b26b72408751fdc4ca8aaf33c1075e235d396ddf5d130785265838d07167ad0ca7dd1ba258c50a69d608f74d59e45a10b66767c43f05acb0d02fe2fac1f50caa57225ea2bb1f899cc547783951f096fdc98001cb6cedacce5256adac8f8bfd486cdd9ba58da1fba1f188fa23a887192773c6377bbd5d40eb50fae6416e231179b4e88279c3cf1f2c43300532723042e7069a945ab6f6db7612cb308b2eb44690379463597d3d6f1873eff8b3eacf478c42bdd5159362a7049f589e3fa2e771c0a35e04c1df446a95cb1c72bd3cf0135f27f6133a7dcb70a9a11544316a390cdf018785457e834e2f2bf8be27385a08077e2ec0f93ff1fb4a997d4ba185f84b59527ffb8774ae6b135815e10457bf251a1dc82a3b4d18e77b333fc1000d41054e4f144f4663e8eed9f939a29a74c1a1c54ce20e2f705fff5b11ef20326d1f7b15defb9f7c17722e714ad94aac942ca4228ed7e0214ea0d877389dfc83f750f9cfbd6a7dc4e75d8654e4cc6108bde3e43a74b2b9878d669d2a1bbb50a5d7b0b86bc21080cedd9532e461f34d230b277797e93291e69e55bd236186ebc16e6e53da644f0595944088be74c7deb37ca534c221e06b848d131db0d28f4f66ee87ab58846c15888f1ad62fced2debbe96dd5edbee75ebd128b5f15152db7ad719e64d76923d81e0fda1d6f6f29f24fe7e3d62facb72a1937513575fdbcd15aa845daee3a7b96c291f80ab1d49b375a7ede7df543e0b64ead989ceb1fb6ace9c04f647de61b6dd89b9eaec7934c746c03a46867a65055788d22b34c7ebf5a89f34c75f309e0328c504030149c229a255f021637eb30b5b4227ba0257e2c1dfc99b0c0acc3aea8bb4c4bc8bed19a80f128c041ab761ae1531a7fde1477f41bde079b67394e276fa7f9538609ae59da82b379ef8794308fb0fbfd8e3db62811639020518a5b2f1ac96540a8216ddf9e384df3208a6aec0bf4fe118f559f2ad4c55e467e884ea579751b285516891b9b7ba0a49172fd5cc2b040f9c7c93c981a02ae2a1e8e863cf36f50586a6c8ac1ef01dc747e6f56642915632a15ae81ea59ed4afde1f9f726452aabfafc00827a23828e599111317dcc2acc1bc73ad41d285bba69adada8b6a8e2c77294c0e854a1cbae91d076dfc058474ba335eaed8b0297b27c4011690879a0a10d69563a9c8348887ac022b1b896259c6b65ebe1d68b8e449fa92516a15da8e3752fe99e591b1158c808757057883da5db71886d38569ee0ff2fddfdcb995ec0d32811237359b56f8ae1749f9d0ffba4df525a455f94d8f7dbdb3a51df02325ecc7790d6a6051f7d0ac5e60f5325b97a774c2d7029cf9e008ea5c7d910977f8087ebf50b346e2712717731a12cfc95bdbbeabfe02bccdd18831ce381d163f38d0d7507905abfd559bd698bd80c2e6f374d26bdb007cee3dcec0c768e2100959b06e26fba31fdc5234fea0ee2f6bbc9aedbe78c595acd709e132a9c6a29cc5135babb97c7df01eba0af4e2df2db5b6fc7af497fb4331edeb8f5b25cea198fd6c40c19af7ad62aaa0fceaa874c4ee9bcb2d88937c70a66d336aa7b163cf4974aa7bddcad7d175bc34b80eee48fe0230ec309b4f10b6ea183a6cf1f7f45ad98c88af2a647867dd10a4ccfd650630815e64cd4a69c18dc2d05f3e558f314e5f94631874a2ec6be2b1ec257f90759ac5c7c692ac7d1e3e5cbb8c874aab5cd3d3c380c208b518783adcba163f167ab2bc226c4251651d208fd65f3069075c533dd093c5e3bd5c2dc8f1e89f0da640d755f65f0b2c94be1f0be0b06a686701ffbcaf862876465c4a090b5c2bc0bec9aeb3f0e8918bbdc32dd73bd075a776d409fd269c6a07d03dc726a69f1d4b4dca5acfd241f0f0e1b674a84c37425ea8a2e61612a52f688635a2287f68c730c7faf3ca412c83f30692af83c0d0821e200ca94a0466e60df69b8f10ed56e8925551a7c723a840c9e075fe969505896028d9b0d0a864b2c7d061a13d37f242850903abedc0b18c3046de87cc987addbf77117d7b653cdd898b92fb8b0c9004069f01c8d6c212ed67b24d71083cb5d7ceab
run_45c2cb70bac482e13634d332	1	\\x3b235e24339604b4267cdbe56b6874a8afcd64d7bef913a6ef7b886268e4cf86ce2062f1588a5c84a2e7c56d5c30f3a45ed34325f7fcf5718e12c79d14b7403e60e4c9d068bd19000237c7b08575f4ebe356ea7448330bd28496bca2f0872822d0046f933890f9f03ac051d8e61edbd0cd14b3cd9e641ca64fdc985355f4a6e121001bb579e62e8d5bf7bba1e8acbdd47c8d1b61cd1e55332da661de262ccf50db4eaed6eef84198b96e15486bd2b3b0bf3089c1a6310ee1e6a7a5cdc68b331afe5a4a4ab9f55d66242c7fb09fe610a76163c284d60159e9c1b2aa6560fc6a4e22ffd3d4ff90338cddedf1691526f7db9cd94199b220e7129911c46c3d68f120f64b93ab1b0be7f88c1208012825aa2085fc69f39d472e544f5f3c4c6146b02250b20a6e57af3bbfa6569566f2fd3a5b1b52429ee39794084f0696ccaa14f95d18c21f355b18f242fb3558361a7747d3dda15083231e884bb7de038de04b96a8a50869bc169fe5a753657576d35396ade615bdc559ea82d1228da8783709cb198f224715960eb363f02a5d80a13c69a3133ff0a4564a5a55f4f87e05fc97966c8bc27f4ff5295e7bbb2b6be9cbd8e837dc351229c4cd6e6eb1d18fec5a0f419aceb9dc64271927938f39107e63424e251a14a17a22f59b237f6c1c10956cfb6e0bf05ce4599874a9bc550ab5b138336a7410462db99c09ea1da810f8b55d42368f30e8895582d676aa5dd97f4de4488ec10bbc0c3631de346be13b6b56a487a55f37f9866c88f7fb6b79ce2f1c566232241548c47ab82b03e980a6ad5fd8a9be4b6f81edc459d77a5c91dfc133b8a4d0e3f896847eabd4eef565ad9f9133dff57131545183a33c4ded220247464f834d550d273929ffca49e3d53bc09764abb72c25d6d50d2bb86ac1ec56a0def3da77948546eb
run_45c2cb70bac482e13634d332	2	\\x40de42f77c894380b8da8b095ea846264dc0f529e26f007d6d06f3c0a277e80f6da31c3e38a2097ead119aee5ac3e7f611687592d43599e428393b643c57aeb6f4912cca95b42a08a14d08b2d28f60be31a7198919d380ae300bdbfd2bb005c0045fe7975cab6550c0d8a5075a83acf8207e94bbad2db59fc7edbf3208c1f0412f2fb9bf4966680bfc702c1380d2e96de8778e76d584b4a8da2724ed8080eb1035792a1e062b48d49ff672150adb92bb54de76f7dc1248e1b98b9b457730d74f85b05e829572dedf110c9e6b22248167ffcf58093bf35b33e2ff0adf48d7081f687050b8353fcb64f0096530aec2b9a211f7d2e32f74abac14c9161d13c6ae821622cf181bd210779a7e769b91ff7521c4b8b77ee98820d304dceb80527b0bbc080371632d43b6a9f74e401e6ff084c1a06876be53677caa9f44d29a2e8f131886bdec59eabd6ae6bdf7088d88667f8bab480112d6425fca48015dd2e79abcd0a7537e4bc3a74e353d385a73c8a628f6289732e3753149f34c7ffdcd113933680b95bf6ac14c6a49bec4
run_45c2cb70bac482e13634d332	3	\\xddee1bf2637426691b5d1969e552c4b4ce5835ea6f66b3a0db3ada675c46e9a9eadb856f81ee1013d55a041f3422638a0eb9ad6c7f975f5b61130f1b5e4f1a1b6967b5ae8cf7eb31bfa73f5f508158e50cfedb0db69eaa620ff270964c1c882d07e0dc2aa09ef0175501d9ef95c25743587498c3311d9c848addda47726c2288e760ab8f59b7b76a083acf164416b9f86152d132cf48cf6b75015b29835097a0670ff2bc5d721d6b12e56ad9fdf1575d59c97ac1270de5d5c9c99f2f73918670808d0c1bc8b9d5d66025fce2f69f11a6209ed41949a83c7fadb0bca78f70720b9b8523165f0ae57cb3297e1c0610c49d0c04135cd21397c4fddab44d4408e300181c1656ed992c46826818ede73a80137785a7658f05b879339390b5d7c1563bb81d399a290e80dae44f407b9bb9ada95816b2c312e93cbc88744f684bb5f99f914563fbfb53a51fe0ba4d830e66bc8573847bdc6f873301f7b71b99d4a49dca54a99b3cb5999d1eb79c142c98db7268a08b5743095c9997789f6ed108f6b82866b49def05f2d8fea3ac2fb3792047e2767b5acca66e73a888775f0ddd2515b6b2820148d0a2caea41294c7039abe890b8ab55a224e7b14415f5fa5decb7f951bbd2b9bcf27648698d2b30f0d87581cba9cfddaa11a283566ed9b2f4bd0dd955816936461b4d1267bd55a8b4dfa37052fdbd44823ae31dc74f4c474397643f163c6da7c7857ea51d228e76bdb935a4c05cc69d207758aa29fb091bcad12500e62a6227f460258dd6e254fab82b28c50024da49a334e2e6c708a7d89fd2d0ec5ce5572784da4384312e6516b341a4e2dce723a097257686d61920b49a0dbd918044f324f8994d70ee5ac22057d1353f97e1c260b1370c89f674230d9dea65076e5285f099d6466e2a94be939b73c8994cd915b8bf8e37c12edac43b6896526c
run_45c2cb70bac482e13634d332	4	\\x77145ce87520ce3d4e3337c5e77a9855dce4f05b85697b631c0a82f9029a2c03a0793219b8297ac3fc7240346fc06dc01819aa000e789910ccc6418af4d0a66b1422f8f72e6c80b39969226f158a33494c5756187310e08f0a6081e830e918ac4cd6ad7a7606ade6b09f4d81579ce076c0ffd9bb2a7ae4a390193e510ddfb430f837898c6d53ff471ebb63d744f35fe582745f3cee8db2ebd035aa3e6dcc894073f08057b1093a8f052b59dcd57e1c5fc5edd3d220e1a2464deb6898fad511494205d5d7f8bf43fd85e4893b1a6f24a9782a811e001d252b67e0ac8955dd700f638f514134fa4dbc13a6a1b24ac7163c052ea39c71a556731f1faf4f0e3d95f8dfc659a729a69fc3701550fc1107c2d2911bd0b87df16105fe895fef32c0951d9a35235f238f2e0c4f09f5ba6c9603fb6a807aa198df178b694a7ffbe7c67245934555e90feebea5fcdef72e338a263f9306e7a66f610a7f01fc63feeae02582b2636d78629b3dfb3682ab38cda813b3be4e9bca8158e6ffd6b334301d09d023d1c08b5b6a68fb9e3208cbf3b44c228f5a0afe7454e29283d532f61dcc039d9f92bbbf95b911c101a7505483c1
run_7bd2c1f13541e84075bc5474	5	\\x843d77e0ff1d567eb7e06e4068d0999cafa59a86a3f642a65097f4da5544b7499172147aefe0cd72119360f7c67758c593cb8c1cfc04fedf10980f83e5834e45a3bfe369d89c6be5f9e45d4f1c8e3cc694ef87b585a608ef4a50e7284b8f48fa3c78397652581b1303d98d4536b9aea29684a7b3c172beb011e2b0a802b62ecfbc8aec02336a245bdcb4a924164feb48097d397b6954efd69e560e6fe82d9fd88308d684d39e2f1af4f95fe3fa32671b770896ef5049d710aec026829a1bbae48315f4e056751645994ba3e2970db91714900cc56b8f00ed67eaccc3f03e0ba3976cf975bab78ddd72b609cf3e8eeb4bc74d1af0bf4fabe25dba2c959c216521c08d39937afa50933ab9dfcb96c7e3c61811bbe47fd99e1309db3b92e8f41f9426a6c51504dd58824487e2ad0dea68b78874030c9fd6db7ab470dad261bce859b092f5c9b86d19c0908cd15351bc232553fbaacf1052b836114af51fdf8e5ed6bffaa4d26d267994d7f5c6c75ea312baa6e674edb39de1d3ca7c289f8a13e197f725d02d23671af226065eaf9d7575e19838c24e7b85a3
run_7bd2c1f13541e84075bc5474	6	\\x87de2b16c1361f0dd0a49775ba220226e1274a321b06232f7ac39adbc289b630988e9521f316f8b8174dfd6fdf2287db214e160e24fc61434c0406d4564153aad835d3e75a98e63b0330b8fb7508de72ee8dd66626a17f8d2130c70b1a500afd26c8441c290e436703865ddb3257a52d24258258fe5d6a97d445cacca5e85405ec3525847994081bdbe7fa169a3e427c2c03f94efb08f1cf4d4253ea77fe6b2487f8621a5258b0d2ce8d06ae71767858270884978b6301fab429d3d572318b664ecb356a9413b6b57e7ec9636fe60635cd3605e830a42dd96896e59e8df840bab66e8f386bf022b7b94f2dd8f205f6263cb78de5fbef7d6e19fd4a2ac1627d2d946b94aa458ac576710476845d71ecbfde60faa86bc468edf011d6920bf9b706b55b4e8412f558cd7d617f0ee0d95c20971e9d9418cb8b24a08b76c0dfcc9853ce810ee9afde1e91a8221b35481aa3e171e4263bf3a50bbff17a1e603cab3f0204ba7e83ceabd4d177a48461e46583257fd2de0834b5fc9b132a89
run_7bd2c1f13541e84075bc5474	7	\\x9b45c3d74a08d1f61ba27e602100448d9c90a962795c5b43685345824a208a092a737800801258ddf6f65e187e97a1ecd98607821d657049960e6f91ac3832d8dd10de69f04b13a032c7ebb98dc4091f75583b3a07ead6bed2e4b13d684c7841766c6ca487a5db07bf114121a130251ad59b4065ad58c532f8ca515cff97e50b29657a7a86588b396475caf60a1e735caf6ff63be9e099709f0f24
\.


--
-- Data for Name: tools; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tools (name, source, version, revision, record) FROM stdin;
melt_bell	tower	1	5	{"name":"melt_bell","original_name":"melt_bell","namespace":"tower","source":"tower","version":1,"latest":1,"delivered":{"digest":"a3baa93277e4a6e0189c6c25"}}
ring_bell	tower	2	7	{"name":"ring_bell","original_name":"ring_bell","namespace":"tower","source":"tower","version":2,"latest":3,"held":{"version":3,"reasons":["`times` was removed","`tune` was added and is required"]},"retires":{"1":"2141-02-03T22:06:37.384Z"},"delivered":{"digest":"8120ef99da7f33e55ad86665"},"edited":true}
add_entry	custom	1	8	{"name":"add_entry","original_name":"add_entry","namespace":"custom","source":"custom","policy":{"bind":{"ref":"context.ref"},"quota":{"calls":100000,"seconds":86400}},"version":1,"latest":1,"delivered":{"digest":"4dcf2a7a4ad6b7fbb984f0c9"}}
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
	1799215560000	bytes:13	1
	1799215560000	bytes:16	1
	1799215560000	bytes:17	2
	1799215560000	calls	4
	1799215560000	select_us:29	1
	1799215560000	select_us:40	1
	1799215560000	selections	2
	1799215560000	tokens_saved	0
	1799215560000	us:43	1
	1799215560000	us:46	1
	1799215560000	us:49	1
	1799215560000	us:56	1
*	1799215200000	bytes:13	1
*	1799215200000	bytes:16	1
*	1799215200000	bytes:17	2
*	1799215200000	calls	4
*	1799215200000	select_us:29	1
*	1799215200000	select_us:40	1
*	1799215200000	selections	2
*	1799215200000	tokens_saved	0
*	1799215200000	us:43	1
*	1799215200000	us:46	1
*	1799215200000	us:49	1
*	1799215200000	us:56	1
*add_entry	1799193600000	bytes:16	1
*add_entry	1799193600000	bytes:17	2
*add_entry	1799193600000	calls	3
*add_entry	1799193600000	us:43	1
*add_entry	1799193600000	us:46	1
*add_entry	1799193600000	us:49	1
*ring_bell	1799193600000	bytes:13	1
*ring_bell	1799193600000	calls	1
*ring_bell	1799193600000	us:56	1
add_entry	1799215200000	bytes:16	1
add_entry	1799215200000	bytes:17	2
add_entry	1799215200000	calls	3
add_entry	1799215200000	us:43	1
add_entry	1799215200000	us:46	1
add_entry	1799215200000	us:49	1
ring_bell	1799215200000	bytes:13	1
ring_bell	1799215200000	calls	1
ring_bell	1799215200000	us:56	1
\.


--
-- Data for Name: vectors; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.vectors (encoder, hash, embedding) FROM stdin;
sentence-transformers/all-MiniLM-L6-v2@int8v2-1a68e62e827b4e19	yardstick 3afb8c49d942f25ea46191d2	[0.035641093,0.31097317,384]
sentence-transformers/all-MiniLM-L6-v2@int8v2-1a68e62e827b4e19	135caf3fb04bf413b5fe45ddf5f4d213	[-0.03087936,0.013266028,-0.06550967,-0.01858268,-0.029133566,0.012719442,0.06721099,0.010524417,0.016042408,0.034338508,0.022074318,-0.08000482,-0.0047541982,-0.043215953,0.008140898,-0.028294288,-0.044614416,-0.03952337,0.07076252,0.010337793,0.06532133,-0.0199525,0.0065480275,0.04795335,-0.06798767,-0.07245066,-0.08263723,0.047947563,-0.01592692,0.010356144,0.0075655994,0.04539443,0.006244326,0.047751453,0.030856404,0.006018999,0.03152278,0.08366726,0.027561735,-0.10353804,0.022449534,-0.035229765,0.02604346,0.0050307857,0.001727707,-0.04587267,-0.0031853833,-0.068600826,0.074525565,0.053501017,-0.028270826,-0.009119638,-0.038180362,0.03366684,-0.055389248,0.14567095,-0.021692628,-0.014354222,-0.0015144108,-0.08159215,0.10855936,0.019121649,0.06430182,0.007299422,-0.020113783,-0.02172087,-0.012502433,0.12886465,-0.088498496,0.049243357,0.080707714,0.0006085837,-0.049376152,-0.04644759,0.023458112,-0.05913432,-0.036719933,-0.042683955,0.031916898,-0.04372741,-0.017563272,0.0619745,-0.014031615,0.029120166,0.011652705,0.0074740234,0.041294336,-0.05116454,0.08579842,-0.037651964,0.06565377,-0.0626305,-0.020398391,-0.062400963,-0.06891822,-0.022695923,0.05783484,-0.004281503,-0.025382532,0.05980788,0.015665788,0.01827,-0.05498353,0.07555118,0.060038436,0.006169429,-0.045837343,-0.006718493,-0.03181553,-0.015664747,0.035473634,0.07066745,0.04769599,-0.020576466,-0.0589086,0.076243915,-0.09378218,-0.004249244,-0.008660381,0.021351147,0.059316043,0.023128252,-0.05540709,-0.0036607948,-0.09629883,-0.03897795,0.022411373,-4.4542067e-33,0.006344835,0.02714731,0.0571143,0.022443281,0.051233392,-0.016797893,-0.039486337,0.013933203,-0.118975334,0.0016220239,0.018604401,-0.044935957,-0.03482641,0.07490482,-0.092531815,0.039535344,-0.0695645,0.035039894,0.09143977,-0.04751351,-0.04209657,-0.0659451,-0.010918866,-0.051410433,0.07463627,0.10463035,-0.028667817,-0.01145073,0.055605367,0.03369445,0.11860233,-0.05686889,-0.011228988,-0.036414206,0.023489153,0.04627085,0.00499346,0.008049668,0.04241036,-0.10431795,0.057836026,-0.049205203,-0.035021823,-0.029280052,-0.04755232,0.017309915,0.0921942,0.056133036,0.07722438,0.06930053,-0.018685175,-0.057088118,-0.044371698,-0.05670162,-0.13329495,-0.024504442,-0.026170047,-0.059473556,0.014509785,-0.025224328,-0.010910284,0.011994794,-0.055957295,0.076245755,-0.07734714,0.07242197,-0.0078112227,0.01830596,0.053601816,-0.062114853,-0.05989662,-0.07342231,-0.0011733712,0.05871219,0.015214077,-0.022207204,-0.07302461,-0.0427959,-0.085838296,-0.045803417,-0.027168285,-0.061382852,-0.10922996,0.055685762,0.06910253,0.06522695,0.022816315,-0.05445073,0.055823904,-0.05507419,0.0039594495,-0.019919498,0.04912971,0.04165554,-0.026690803,1.44271e-33,0.0050743977,-0.074756965,-0.0050114533,-0.093237,-0.0004457289,-0.017732246,0.11521473,0.022956822,0.028579002,0.0034323374,-0.031222392,-0.0027636422,-0.01712717,0.05653666,-0.0018754181,0.0044466914,-0.08648724,0.09278895,-0.010294641,0.03646866,0.0009760788,-0.062197495,0.06561105,0.09769944,0.0325828,0.05777742,0.045218386,0.079376504,0.02083314,-0.09629941,0.030116582,-0.04898021,-0.0372391,0.017906759,0.014491897,-0.055123374,0.085077085,-0.01318071,-0.044242077,0.026714882,0.019969543,0.0074346424,-0.013476725,0.05964934,-0.010757602,-0.0054009906,0.02554031,0.072303526,-0.009276509,1.1198076e-05,-0.030457543,-0.07242339,-0.008656501,-0.0031213216,-0.010092669,0.15721262,0.0679607,0.01965181,0.11377121,-0.07939633,-0.07574217,0.055451065,-0.0017196329,0.033293836,0.09793573,-0.1002927,-0.044077456,-0.031340797,-0.041426126,-0.01931005,-0.0134594,0.066976495,0.0021471586,-0.077746816,0.061475415,0.01104988,0.015465289,-0.054189816,-0.05591792,-0.070317134,-0.058066376,-0.028441235,0.06878311,-0.06453401,-0.014914228,-0.05730403,0.04972821,0.04468129,-0.038019314,0.0065255538,-0.085107006,0.03605168,0.014350878,-0.0012403517,-0.123532996,-1.8864249e-08,0.029505828,-0.005935854,0.039082404,0.012560237,0.012913728,-0.028991675,0.06963584,0.0058880495,-0.06583867,-0.048486855,0.042702954,0.028009797,-0.02959381,-0.0024363606,-0.036838803,-0.03895193,-0.017167306,-0.07508148,-0.07177474,-0.052084718,0.015915101,0.031641535,0.059959654,-0.01977221,0.029987572,0.016648848,-0.0036900993,-0.019362781,-0.009354101,0.04581171,0.011373878,0.03990469,0.037526723,0.087121576,0.014414273,0.03843591,0.0019005898,0.00896478,0.006825105,-0.05620478,-0.00725719,0.02393084,-0.03706424,-0.024569722,0.06106842,-0.019434776,-0.052393112,-0.02292915,0.08801836,0.020078028,0.0028116438,-0.086963646,0.07387907,-0.068691365,-0.042317297,0.039983887,0.041164022,0.012282286,0.0327352,0.012489964,0.11602826,-0.047595266,0.049788993,0.0024196922]
sentence-transformers/all-MiniLM-L6-v2@int8v2-1a68e62e827b4e19	8bdf2c409d8c8c4c1dabdd1b721c9ec4	[-0.00075990777,-0.006093055,-0.025807202,-0.02579908,-0.07425299,0.043083545,0.14082369,-0.0391185,0.09556146,-0.08337959,-0.02504671,0.07648129,-0.017197955,-0.026826328,-0.034413084,0.0047118776,0.015394479,-0.006152812,-0.035844427,-0.049090225,0.033034176,0.052251033,0.061510302,0.065289065,-0.043866083,0.057548102,-0.032870818,0.028914286,-0.11029639,-0.015736748,-0.020148247,0.10352118,-0.014554804,-0.012525384,-0.11322065,-0.022814887,-0.042614136,0.06261747,0.027771432,0.019758863,-0.016930522,-0.013498032,0.011875043,-0.013261169,-0.015314516,-0.00028509184,-0.021108381,-0.032786272,-0.0025754273,-0.031740714,0.08866389,0.087697566,-0.005827352,-0.016438058,0.0338244,0.100611076,-0.007141696,0.04255957,0.008521599,0.04186635,-0.0069487975,-0.019089589,-0.04023744,0.10529132,-0.030968178,0.060402103,-0.003407078,0.045077823,-0.031207845,-0.038493626,0.016800713,-0.00441438,0.0046313717,-0.007135427,-0.00020718486,0.025784826,0.050608367,-0.11514839,0.006854701,0.04168496,-0.057362992,-0.09746516,-0.014816113,0.028885579,0.008035052,0.013039181,-0.024021417,0.01873275,-0.08520319,-0.042416975,-0.08506363,-0.05411203,-0.07387783,0.050731916,-0.045924734,-0.042534795,-0.045139194,-0.14569324,-0.12765627,0.13989426,-0.02125783,-0.028959818,-0.008246535,-0.027475992,0.092517376,-0.026258714,-0.028360603,-0.017084677,0.0042426595,-0.036597617,0.024265267,-0.01596631,0.045703016,0.028231597,0.034687568,-0.0028390286,-0.0008333564,-0.015793113,0.070628785,0.06588393,0.093111515,-0.06558351,-0.13947357,0.004411101,-0.09087196,0.022024652,-0.03616486,-3.8196183e-33,-0.03269646,0.005715841,0.05006264,0.0263789,0.019605724,0.042633045,-0.05867338,-0.037068207,-0.016738063,0.053635046,-0.010312904,0.0015345939,0.006038942,-0.14277072,0.06003594,-0.008151294,-0.081987135,0.029907778,0.05426086,-0.026864773,-0.031253707,0.04479384,-0.0082980795,0.09466359,0.01822178,-0.006523888,0.051784724,-0.06774431,0.056854934,0.021934008,0.0019114227,0.04052977,0.054586153,-0.0043719113,0.02621995,-0.0028521088,0.022382455,-0.020703934,0.02336307,0.029949803,0.01746467,-0.02400573,-0.051987726,-0.0033035802,0.051366884,0.065264806,-0.046354666,0.01507205,0.0058956416,0.044780985,-0.022338392,-0.0014024185,0.0995742,0.010698908,0.032256212,-0.035172887,0.022920694,-0.035738677,0.049424484,0.031188322,0.022631587,-0.049841844,-0.059752952,-0.016250547,0.0020219078,0.04837173,-0.044570815,-0.08803176,-0.016422091,0.007579429,0.0057154433,0.005943405,-0.05013241,0.03942922,0.0055447416,0.06370332,-0.018998956,0.030756434,0.011646862,0.0016337452,0.0928012,0.053357266,-0.043187097,-0.0028879796,0.1323466,0.019025983,-0.031174377,-0.11475299,-0.029366821,0.08366117,-0.035837393,0.008651727,0.10375901,-0.0059836875,-0.046693973,3.0419033e-33,0.018748235,-0.034207806,0.018627588,0.051230192,0.10073266,0.045758627,-0.07708431,0.025221037,-0.07560552,-0.010931857,-0.02468347,-0.020874994,0.032249648,0.029051619,0.04613878,-0.03218611,0.05761121,0.0313293,-0.047980078,0.0879765,0.010596831,-0.015235808,-0.114011176,0.0038733014,-0.088799626,-0.0010432272,-0.027467396,0.024290439,0.056433823,-0.09360402,-0.050398525,-0.056265105,-0.014412792,0.04478058,-0.07309473,0.11667998,0.14627527,-0.04797753,-0.03153957,-0.036792435,-0.011137933,-0.029023262,-0.029891742,0.017725142,-0.04193429,-0.016585322,0.019815195,0.051246643,-0.10042633,-0.035180658,-0.08469746,-0.036151767,0.010934629,0.02287699,-0.06140459,0.060328517,0.017486917,-0.042089373,0.012479186,0.017943162,-0.014417932,-0.003099304,0.06266765,0.008203683,0.026726285,0.027037151,0.057414167,-0.020013388,-0.016021384,0.05005275,-0.039467037,0.049724836,-0.023429496,-0.057363067,0.051617734,0.10420922,-0.13490279,-0.012802501,-0.06711443,-0.008448809,-0.026394306,-0.018800175,-0.0016246729,0.04298056,0.021966599,0.044698108,0.092010744,-0.05447615,-0.079615906,0.024211418,-0.028724002,-0.0031756237,0.07945242,-0.014502821,0.034333825,-1.5848592e-08,0.016538465,0.031589087,-0.081259914,-0.10691168,0.038602915,0.018071176,0.06861664,-0.042402495,0.041470382,0.030137194,0.006425504,-0.0042176554,-0.0022148911,0.03592005,0.0103379125,0.0451465,-0.022550957,-0.043709446,-0.006742414,0.02194986,0.11733941,0.053668253,0.08653326,-0.021755733,-0.054871723,0.0034070155,0.016894603,0.05698685,0.044114728,0.06569776,-0.022932291,-0.009425947,-0.05328144,-0.05038165,-0.07201902,-0.11049774,-0.002701238,0.043937188,0.028968947,-0.07669853,0.028540796,0.0018849762,-0.05998981,0.06976324,0.03433253,-0.029236386,0.08090355,-0.031905025,-0.039523017,-0.018385649,0.013790601,0.05076329,0.028007349,-0.019571876,0.032328818,0.08423054,0.046092425,0.02700048,-0.057447758,0.054892816,-0.05889461,-0.008352723,-0.013318066,-0.02911583]
sentence-transformers/all-MiniLM-L6-v2@int8v2-1a68e62e827b4e19	e7f41ddae1b0df3a6859e0e4ebb9269f	[-0.045169093,-0.018965729,0.039683376,0.08973822,-0.07733238,0.049990807,0.09188326,-0.026138604,0.0041622785,0.0031434812,-0.037417635,0.04229631,0.013580477,-0.010285249,-0.005633292,-0.015425262,-0.03595451,-0.03180617,-0.06975821,-0.08157521,0.03838017,-0.014927758,0.04611551,0.09593805,-0.0045155114,0.046569787,0.011041172,0.03356066,-0.0856831,0.0762582,0.0036528776,-0.0008741062,-0.040804952,-0.0067996187,-0.059743926,0.008505717,-0.037112746,0.03161109,0.049464937,-0.0030452048,-0.0034061973,-0.05584047,-0.0023135687,-0.0010480196,0.022371188,0.002624958,-0.03949343,0.0060518133,-0.016082244,-0.07812411,-0.004899836,0.06238994,-0.018038744,0.012073004,-0.019538168,0.05903603,0.0073402706,-0.030092007,0.059995472,0.08842184,0.0017097413,-0.0048858654,-0.0313809,0.04231993,0.03341861,0.0072203046,0.022544943,0.03252447,-0.0042055543,-0.0012994738,0.08243827,-0.008249863,0.04788035,-0.010519233,0.011297233,-0.074218854,0.07017111,-0.09709053,-0.052970964,0.09874182,-0.050102565,-0.069705874,-0.045103762,0.015709538,-0.0866837,0.023265675,0.023126164,-0.036813915,-0.03614022,0.026500212,-0.052032523,-0.055244297,0.0054742983,0.10030739,0.0124167465,-0.07333698,-0.019514032,-0.032824982,-0.06011111,0.076720685,-0.0673297,0.0012129109,-0.061038427,-0.056945443,0.057945207,-0.09928318,-0.056629878,-0.013037424,-0.03759315,-0.0408422,0.008588743,-0.031906094,0.03576299,-0.00054615183,0.046855126,-0.047532458,-0.010654953,-0.024280718,-0.0035430414,0.110339135,0.09094341,-0.008975289,-0.12676893,0.1150106,-0.076785,0.021770881,-0.041245796,-2.6725838e-33,0.017267376,0.060859457,0.038227446,0.054933302,0.07675986,0.039639577,-0.05297766,-0.018716456,-0.046863917,0.07802183,0.05247021,0.051783986,-0.039656803,-0.02438438,-0.027658708,-0.052623075,-0.04140562,0.055785347,0.05990944,-0.061471652,-0.048255067,0.03649823,-0.00014858397,-0.0011896997,-0.037912477,0.075980864,-0.029595759,0.0077721337,0.019807927,0.029726462,0.0008959074,-0.03620881,0.015802134,0.005944541,-0.0007916147,-0.019013917,-0.06567998,-0.05090119,0.012338546,0.026006877,-0.020872727,-0.011453579,-0.028816292,0.0745986,0.05361229,0.07181616,-0.009519511,0.044231564,0.026541242,-1.1696622e-05,0.04348018,0.009062181,0.09207435,0.046331327,0.02650109,-0.014509862,0.09231623,-0.041600905,0.09553571,0.015254116,0.008559484,-0.026133306,0.011582725,-0.08302783,-0.017975796,0.035143226,-0.03619942,-0.043868154,-0.04631216,-0.021015428,-0.009965933,0.0042238953,-0.033986002,-0.026288904,-0.015563784,0.039359983,0.047700364,0.050437998,0.019374501,-0.044790037,0.044915456,0.0041941693,-0.05486941,-0.02841683,0.012563389,-0.014766836,-0.04460894,-0.10880888,-0.03207416,0.043810155,-0.118634515,-0.043389104,0.11127251,-0.0025008428,-0.10331187,2.0749314e-33,-0.042441193,-0.022068953,-0.08317557,0.02705189,0.017711751,-0.0029269129,-0.04320978,0.023572404,-0.017205004,0.010673025,0.0010685299,-0.07299622,0.0737227,0.0017978115,-0.05666667,0.06549735,0.11865667,0.016784508,-0.034776557,0.08308265,-0.037738647,0.049909774,-0.12429128,0.04760449,-0.068048686,0.02672454,0.044370994,0.07495634,0.08253797,-0.055982444,0.021479433,-0.081160724,-0.048313484,-0.058164377,-0.12678678,0.103720956,0.09876797,0.00624849,-0.043501906,-0.06903941,0.05947835,-0.03440202,0.012519425,0.12465246,-0.020783164,0.038965896,0.07751269,-0.0018974183,-0.065103166,0.078736335,-0.024018833,-0.089068286,-0.011498755,0.019450782,-0.045285527,-0.00784465,-0.01714927,-0.029804816,-0.07966422,-0.044089254,0.05801566,-0.06062922,0.08854522,0.04255291,-0.009677374,0.014938334,-0.0050519817,-0.013783593,0.026135566,0.017294725,0.02218905,0.065047786,-0.01978839,-0.17327705,0.053635858,0.072477214,-0.12820463,-0.025295343,-0.068146706,0.0474391,-0.054363545,0.047486007,-0.017408755,0.030807292,0.062802106,0.0073210127,0.027739784,-0.0081295045,-0.068509884,0.055948805,-0.070186004,-0.0045061507,0.1101833,-0.023140457,0.0070877294,-1.3947974e-08,0.013132707,-0.021531032,-0.011009835,-0.052874126,0.028055212,0.007855901,0.052366454,-0.050374407,0.009977732,0.09295501,-0.0089124255,0.014094827,0.072344206,0.036812067,-0.003723116,0.005078274,-0.005697583,-0.050808545,0.0013755888,-0.03366797,0.087847725,0.052953925,0.09810449,0.027069416,0.0022831056,0.00103188,0.024360774,0.040516395,-0.019286003,0.06326549,-0.08142587,-0.037715267,0.005628013,-0.022754736,0.051995102,-0.05286891,0.01832771,0.04505347,-0.005359263,0.011399236,-0.01030839,0.046636667,-0.049181677,0.095787704,-0.040992185,-0.046573777,-0.059595954,0.029365035,0.034275215,0.060596883,0.07136158,0.032165155,-0.061344378,0.00737972,0.012065769,0.024617968,0.012860816,0.088738464,-0.015459887,0.11059321,-0.00986709,-0.033285115,-0.03918145,-0.009820818]
sentence-transformers/all-MiniLM-L6-v2@int8v2-1a68e62e827b4e19	9fe685c26d9dfec46b933a62e1efff71	[-0.019794095,0.010463456,0.013793486,-0.019917151,-0.09289055,0.037368447,0.12230264,-0.05450606,0.08308,-0.079698205,-0.012071996,0.071593955,0.008945877,-0.04895923,-0.053369123,0.032255102,0.011407206,0.013691007,-0.032771792,-0.029108014,0.04366003,-0.009010146,0.05440254,0.091634534,-0.045208633,0.03122392,-0.0467509,0.035328656,-0.049042404,-0.040894736,-0.049939543,0.09699589,-0.033352427,0.013652366,-0.09330223,-0.001374936,0.011184493,0.029043281,0.030565932,0.027492499,-0.021153135,-0.02047903,0.025437579,0.013723407,0.006242038,0.002217185,-0.04299056,-0.045674723,-0.033698518,-0.020111723,0.083960325,0.09485119,0.041648317,-0.03689121,0.04157314,0.10757746,0.016358033,0.002190093,0.059678737,0.07075646,0.022951493,-0.0072356574,-0.055867128,0.06792752,-0.0064734994,0.04141722,0.0069255554,0.033644244,-0.030251952,-0.035182204,0.027347665,7.257167e-05,-0.008871778,-0.009173098,-0.042036213,0.030170405,0.025440482,-0.1364367,-0.041215613,0.060132433,-0.050606098,-0.08303175,-0.031341795,0.0449489,0.0019257787,0.028177148,-0.058040883,0.044530947,-0.08557862,-0.039141394,-0.0602741,-0.058332216,-0.1011667,0.098052375,-0.024215765,-0.03274449,-0.029513601,-0.14024626,-0.14281926,0.102686964,-0.009876691,0.024090795,0.015349162,0.0036225363,0.07411434,-0.048540473,-0.04236246,-0.0034999854,-0.024559991,-0.043732114,0.015347714,-0.050932907,0.017131388,0.02193828,0.026190754,-0.012629888,0.008315715,-0.030754982,0.010791185,0.057994094,0.1296999,-0.05276292,-0.13169663,-0.0071315737,-0.080930956,-0.034926947,-0.034922257,-2.9569406e-33,-0.0103249345,0.036297508,0.018659696,0.021084776,0.066183895,0.01417414,-0.06504594,0.007065615,-0.016669469,0.07494777,-0.02620994,-0.0014501687,-0.018785601,-0.115371116,0.060665015,-0.027089348,-0.041826982,-0.010693072,0.04829785,-0.02886533,-0.0113977045,0.025106233,-0.021589534,0.06959939,0.0124859465,-0.005346397,0.0415608,-0.051940884,0.025217919,0.031538427,0.0061729155,0.04306326,0.035010833,-0.004640725,0.019457787,-0.027648516,0.01607545,-0.029573606,0.03741185,0.042718846,0.023380555,-0.02226675,-0.03982663,-0.008793422,0.031198405,0.053275842,-0.042861357,-0.03342133,0.041947506,0.00032602687,-0.0145426085,0.017080832,0.031010933,-0.015215694,0.06905059,-0.07094943,0.025414206,-0.034892775,0.060239013,0.03215827,0.022958139,-0.05554326,-0.028310318,0.011951471,-0.011708202,0.030229826,-0.07244841,-0.09053456,-0.022749146,-0.012571259,-0.011114801,0.011087726,-0.0125947,-0.0017764523,-0.007738318,0.043602813,-0.07455418,0.04506493,-0.0029783172,0.00034530775,0.08125492,0.042552873,-0.020174736,0.018559072,0.13376415,0.017270897,0.014445847,-0.13217191,-0.02914178,0.07871159,-0.06414263,-0.025840143,0.10666701,-0.023003975,-0.05074537,1.731203e-33,-0.0004306296,-0.02607612,0.017767733,0.012921357,0.0850302,0.054057777,-0.07012495,0.025208618,-0.05461762,0.02220981,-0.04793785,0.026668562,0.0125001175,0.03146621,0.0416293,-0.010864015,0.08627338,-0.00027562384,-0.063696474,0.08704379,0.03633595,-0.028568426,-0.12797505,0.013126733,-0.066347614,0.035256933,-0.031254467,0.00032477875,0.090780504,-0.056152705,-0.09700695,-0.06352555,0.012436057,0.07147222,-0.075622216,0.09116362,0.14330646,-0.03257526,-0.0065240557,-0.037203055,-0.011540854,-0.03035179,-0.005344596,0.0029345485,-0.0072504245,-0.02677738,-0.007878056,0.026407065,-0.09595738,-0.03848912,-0.060271617,-0.027546866,0.0038403985,0.020407215,-0.03897163,0.030483881,0.0018401042,-0.049351368,0.034400575,-0.011095568,-0.015535921,0.008965294,0.04174887,0.018658439,-0.008224382,0.040659994,0.064167626,-0.015518571,-0.014813937,0.043338817,-0.060374312,0.083211735,-0.048728216,-0.0581784,0.009071369,0.091760896,-0.12031555,0.0045615085,-0.06356048,-0.006198604,-0.034888357,-0.010455981,-0.030208975,0.009236807,0.041113265,0.004744936,0.12908754,0.003452014,-0.08748882,-0.017940884,0.0099459,-0.01049404,0.066215634,-0.044092607,0.04531952,-1.634946e-08,-0.009476502,0.034474652,-0.086669356,-0.124170065,0.068222225,-0.037031054,0.074167,-0.02510327,0.059081327,0.015534465,0.024670547,-0.007384281,0.0029187424,0.036649756,0.0036532895,0.02674286,-0.045596536,-0.072879665,0.010133671,0.05151584,0.13985111,0.061498854,0.09607761,-0.03645555,-0.07775696,0.040765963,-0.006040623,0.021739786,0.021634905,0.06944371,-0.009598621,-0.008724563,-0.046942584,-0.05957574,-0.055494983,-0.060114883,0.03948849,0.039680798,0.046643604,-0.070539154,0.05718928,-0.07126047,-0.07587287,0.10363304,0.05723112,-0.039394353,0.051820133,-0.05338089,-0.0062718904,-0.012353213,0.041125454,0.05075689,0.04007379,-0.039796617,0.030883316,0.08416884,0.048928063,0.031809393,-0.044734754,0.050183322,0.008294176,0.017524313,-0.019953469,-0.037310593]
\.


--
-- Data for Name: versions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.versions (tool, number, record) FROM stdin;
add_entry	1	{"tool":"add_entry","version":1,"description":"Add an entry to the ledger.","parameters":{"type":"object","properties":{"ref":{"type":"string"},"n":{"type":"integer"}}},"effect":"write","http":{"method":"POST","url":"http://127.0.0.1:41865","body_required":false},"author":"admin","created_at":"2027-01-06T06:06:37.312Z"}
ring_bell	1	{"tool":"ring_bell","version":1,"description":"Ring the bell.","parameters":{"type":"object","properties":{"times":{"type":"integer"}}},"effect":"write","author":"admin","created_at":"2027-01-06T06:06:37.364Z"}
melt_bell	1	{"tool":"melt_bell","version":1,"description":"Melt the bell down.","parameters":{"type":"object","properties":{}},"effect":"destructive","author":"admin","created_at":"2027-01-06T06:06:37.364Z"}
ring_bell	2	{"tool":"ring_bell","version":2,"description":"Ring the tower’s bell ♪","parameters":{"type":"object","properties":{"times":{"type":"integer"}}},"effect":"write","author":"admin","created_at":"2027-01-06T06:06:37.384Z","note":"clearer"}
ring_bell	3	{"tool":"ring_bell","version":3,"description":"Ring the tower’s bell ♪","parameters":{"type":"object","properties":{"tune":{"type":"string"}},"required":["tune"]},"effect":"write","author":"admin","created_at":"2027-01-06T06:06:37.398Z"}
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

\unrestrict x0afYdnsedE0GRfdZNWP0pa0WBe77kRvqtuGwIdW5VOPzVBFYKJo5OHJ6E0B4Bs

