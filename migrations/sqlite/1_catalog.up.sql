-- A record is JSON, kept as text so that key order and large numbers survive. Whatever a query or
-- a constraint needs is repeated in a column.

CREATE TABLE catalog (
    id       INTEGER PRIMARY KEY CHECK (id = 1),
    revision BIGINT NOT NULL
);
INSERT INTO catalog (id, revision) VALUES (1, 0);

CREATE TABLE sources (
    name     TEXT PRIMARY KEY,
    revision BIGINT NOT NULL,
    record   TEXT NOT NULL
);

CREATE TABLE tools (
    name     TEXT PRIMARY KEY,
    source   TEXT NOT NULL REFERENCES sources,
    version  INTEGER NOT NULL,
    revision BIGINT NOT NULL,
    record   TEXT NOT NULL
);
CREATE INDEX tools_by_revision ON tools (revision);

CREATE TABLE versions (
    tool   TEXT NOT NULL REFERENCES tools,
    number INTEGER NOT NULL CHECK (number > 0),
    record TEXT NOT NULL,
    PRIMARY KEY (tool, number)
);

CREATE TABLE toolsets (
    name     TEXT PRIMARY KEY,
    revision BIGINT NOT NULL,
    record   TEXT NOT NULL
);

CREATE TABLE keys (
    name     TEXT PRIMARY KEY, -- the key's id
    revision BIGINT NOT NULL,
    record   TEXT NOT NULL
);

CREATE TABLE checks (
    name     TEXT PRIMARY KEY,
    revision BIGINT NOT NULL,
    record   TEXT NOT NULL
);

CREATE TABLE encoders (
    name     TEXT PRIMARY KEY,
    revision BIGINT NOT NULL,
    record   TEXT NOT NULL
);

CREATE TABLE audit (
    id      INTEGER PRIMARY KEY,
    subject TEXT NOT NULL,
    record  TEXT NOT NULL
);
CREATE INDEX audit_by_subject ON audit (subject, id);

CREATE TABLE vectors (
    encoder   TEXT NOT NULL,
    hash      TEXT NOT NULL,
    embedding BLOB NOT NULL, -- in pgvector's binary form
    PRIMARY KEY (encoder, hash)
);

-- Feedback is a log that servers follow by id. The one row below hands out ids in commit order,
-- and its epoch rises when feedback is taken back, so that followers read the log anew.
CREATE TABLE feedback_log (
    id      INTEGER PRIMARY KEY CHECK (id = 1),
    last_id BIGINT NOT NULL,
    epoch   BIGINT NOT NULL
);
INSERT INTO feedback_log (id, last_id, epoch) VALUES (1, 0, 1);

CREATE TABLE feedback (
    id        INTEGER PRIMARY KEY,
    encoder   TEXT NOT NULL,
    tool      TEXT NOT NULL REFERENCES tools,
    key_id    TEXT NOT NULL,
    toolset   TEXT NOT NULL,
    key_limit INTEGER NOT NULL,
    embedding BLOB NOT NULL
);

-- Times below are Unix milliseconds.

CREATE TABLE calls (
    id       TEXT PRIMARY KEY, -- derived from the idempotency key, if there is one
    status   TEXT NOT NULL,
    deadline BIGINT NOT NULL,  -- for leaving this status or, once it is final, for being deleted
    sealed   BLOB NOT NULL
);
CREATE INDEX calls_by_status ON calls (status, deadline);

CREATE TABLE runs (
    id         TEXT PRIMARY KEY,
    key_id     TEXT NOT NULL,
    session_id TEXT NOT NULL,
    created    BIGINT NOT NULL, -- in microseconds, since lists page by it
    status     TEXT NOT NULL,
    epoch      BIGINT NOT NULL, -- rises when the lease changes hands
    due        BIGINT NOT NULL, -- for being taken over or, once it has ended, deleted
    summary    BLOB NOT NULL
);
CREATE INDEX runs_by_time ON runs (created);
CREATE INDEX runs_by_key ON runs (key_id, created);
CREATE INDEX runs_by_session ON runs (session_id, created);
CREATE INDEX runs_by_status ON runs (status, due);

CREATE TABLE steps (
    run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    number INTEGER NOT NULL,
    sealed BLOB NOT NULL,
    PRIMARY KEY (run_id, number)
);

CREATE TABLE quotas (
    name  TEXT NOT NULL,
    ends  BIGINT NOT NULL,
    spent INTEGER NOT NULL,
    PRIMARY KEY (name, ends)
);

CREATE TABLE events (
    id       INTEGER PRIMARY KEY,
    at       BIGINT NOT NULL,
    tool     TEXT NOT NULL,
    key_id   TEXT NOT NULL,
    run_id   TEXT NOT NULL,
    category TEXT NOT NULL, -- empty for a success
    record   TEXT NOT NULL
);
CREATE INDEX events_by_tool ON events (tool, id);
CREATE INDEX events_by_key ON events (key_id, id);
CREATE INDEX events_by_run ON events (run_id, id) WHERE run_id <> '';
CREATE INDEX events_by_category ON events (category, id) WHERE category <> '';

-- The last batch of events that each server saved, so that one sent again is not counted twice.
CREATE TABLE event_logs (
    id    TEXT PRIMARY KEY,
    batch BIGINT NOT NULL,
    at    BIGINT NOT NULL
);

-- Sums by hour for each tool, and by minute for all tools together, whose name is empty.
-- A name after a star has the longer sums: by day for a tool, and by hour for all.
CREATE TABLE totals (
    tool   TEXT NOT NULL,
    at     BIGINT NOT NULL,
    metric TEXT NOT NULL,
    value  BIGINT NOT NULL,
    PRIMARY KEY (tool, at, metric)
) WITHOUT ROWID;
CREATE INDEX totals_of_failures ON totals (at, tool, value) WHERE metric = 'failed';

-- Browsers' sign-ins and one-time links, by the hash of their token.
CREATE TABLE sessions (
    id       TEXT PRIMARY KEY,
    key_id   TEXT NOT NULL,
    key_hash TEXT NOT NULL,
    expires  BIGINT NOT NULL
);

-- Which server does each chore, and until when.
CREATE TABLE leases (
    name   TEXT PRIMARY KEY,
    holder TEXT NOT NULL,
    ends   BIGINT NOT NULL
);

-- The fingerprint of the master key that the servers of this database share.
CREATE TABLE master_key (
    id          INTEGER PRIMARY KEY CHECK (id = 1),
    fingerprint TEXT NOT NULL
);
