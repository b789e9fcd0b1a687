-- Times are UTC, as ISO 8601 text with milliseconds.

CREATE TABLE studies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    scale TEXT NOT NULL CHECK (scale IN ('binary', 'likert')),
    guidelines TEXT NOT NULL,
    design TEXT, -- JSON: how the items were drawn and scored. NULL if they came from a file.
    seed INTEGER NOT NULL DEFAULT 0,
    per_item INTEGER, -- NULL: everyone judges everything.
    deal INTEGER NOT NULL DEFAULT 0, -- Rises when anyone's list of items changes.
    source TEXT NOT NULL DEFAULT '', -- What the data set was called.
    probe TEXT NOT NULL DEFAULT '[]', -- JSON: some (resource, tag) pairs to know the data set by.
    created TEXT NOT NULL,
    closed TEXT
);

-- The scores as they were when the study was made. None is fitted to judgments.
CREATE TABLE scores (
    study INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
    tag TEXT NOT NULL,
    wnc REAL,
    wnc_percentile REAL,
    topicality REAL,
    PRIMARY KEY (study, tag)
);

CREATE TABLE items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    study INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
    tag TEXT NOT NULL,
    resource TEXT NOT NULL, -- Empty where the tag is judged alone.
    title TEXT NOT NULL,
    url TEXT NOT NULL,
    other_tags TEXT NOT NULL, -- JSON
    UNIQUE (study, tag, resource)
);

CREATE TABLE cataloguers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    study INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
    name TEXT NOT NULL,
    outbox TEXT NOT NULL, -- Names their unsent answers in a browser, so that these outlast a change of link.
    invite TEXT UNIQUE, -- SHA-256 of the token. NULL if revoked or never given.
    UNIQUE (study, name)
);

-- Who judges what, in studies with per_item.
CREATE TABLE shares (
    cataloguer INTEGER NOT NULL REFERENCES cataloguers ON DELETE CASCADE,
    item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    PRIMARY KEY (cataloguer, item)
) WITHOUT ROWID;
CREATE INDEX shares_by_item ON shares (item);

-- Each row is the whole of one person's answer to one item, from then on.
CREATE TABLE history (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    cataloguer INTEGER NOT NULL REFERENCES cataloguers ON DELETE CASCADE,
    item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    uid TEXT NOT NULL, -- Chosen by the sender, so that sending twice stores once.
    judgment TEXT NOT NULL, -- Empty: undone, or only a comment so far.
    comment TEXT NOT NULL,
    seconds REAL,
    time TEXT,
    stored TEXT NOT NULL,
    counts INTEGER NOT NULL, -- 0 if it arrived after the answer that overrules it.
    UNIQUE (cataloguer, uid)
);
CREATE INDEX history_by_item ON history (item, cataloguer, counts, id);
CREATE INDEX history_by_cataloguer ON history (cataloguer, id);

CREATE VIEW answers AS
SELECT * FROM history AS answer
WHERE id = (SELECT max(id) FROM history WHERE item = answer.item AND cataloguer = answer.cataloguer AND counts = 1);

CREATE TRIGGER history_is_never_changed BEFORE UPDATE ON history
BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;

CREATE TRIGGER history_goes_only_with_its_study BEFORE DELETE ON history
WHEN EXISTS (SELECT 1 FROM studies WHERE id IN (
    SELECT study FROM items WHERE id = old.item UNION SELECT study FROM cataloguers WHERE id = old.cataloguer
))
BEGIN SELECT RAISE(ABORT, 'history is append-only'); END;

-- The latest for an item stands.
CREATE TABLE rulings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    ruling TEXT NOT NULL, -- Empty: withdrawn.
    reason TEXT NOT NULL,
    time TEXT NOT NULL
);
CREATE INDEX rulings_by_item ON rulings (item);

CREATE TABLE imports (
    study INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
    digest TEXT NOT NULL,
    PRIMARY KEY (study, digest)
);
