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
