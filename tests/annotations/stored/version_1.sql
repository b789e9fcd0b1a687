-- Synthetic studies in format version 1. Every release must open them whole. Never edit this file.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'studies','version_1','2027-01-02 18:50:40.202490+00:00');
CREATE TABLE cataloguers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    study INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
    name TEXT NOT NULL,
    outbox TEXT NOT NULL, -- Names their unsent answers in a browser, so that these outlast a change of link.
    invite TEXT UNIQUE, -- SHA-256 of the token. NULL if revoked or never given.
    UNIQUE (study, name)
);
INSERT INTO "cataloguers" VALUES(1,1,'c1','cc6e1c0b0e2be55e','84b04d8f525ac0bea7f8b49b7bbd8fa472d1d11e8482fd5cb1f6a030aba4fa6a');
INSERT INTO "cataloguers" VALUES(2,1,'c2','efefce04c851f9d8',NULL);
INSERT INTO "cataloguers" VALUES(3,2,'c1','c95e7f35bcb5820d',NULL);
INSERT INTO "cataloguers" VALUES(4,2,'c2','a29bcbe2ab702104',NULL);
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
INSERT INTO "history" VALUES(1,1,1,'a','non-topical','',2.0,'2027-01-02T18:50:40.222+00:00','2027-01-02T18:50:40.222+00:00',1);
INSERT INTO "history" VALUES(2,1,1,'b','topical','Second thoughts',3.0,'2027-01-02T18:50:40.222+00:00','2027-01-02T18:50:40.222+00:00',1);
INSERT INTO "history" VALUES(3,1,2,'c','topical','',4.0,'2027-01-02T18:50:40.222+00:00','2027-01-02T18:50:40.222+00:00',1);
INSERT INTO "history" VALUES(4,1,3,'d','non-topical','',1.0,'2027-01-02T18:50:40.222+00:00','2027-01-02T18:50:40.222+00:00',1);
INSERT INTO "history" VALUES(5,1,4,'e','dead','',9.0,'2027-01-02T18:50:40.222+00:00','2027-01-02T18:50:40.222+00:00',1);
INSERT INTO "history" VALUES(6,2,1,'a','topical','',2.0,'2027-01-02T18:50:40.228+00:00','2027-01-02T18:50:40.228+00:00',1);
INSERT INTO "history" VALUES(7,2,1,'z','non-topical','',0.0,'2027-01-02T18:40:40.228+00:00','2027-01-02T18:50:40.228+00:00',0);
INSERT INTO "history" VALUES(8,2,2,'c','non-topical','',4.0,'2027-01-02T18:50:40.228+00:00','2027-01-02T18:50:40.228+00:00',1);
INSERT INTO "history" VALUES(9,2,3,'d','non-topical','',1.0,'2027-01-02T18:50:40.228+00:00','2027-01-02T18:50:40.228+00:00',1);
INSERT INTO "history" VALUES(10,2,4,'e','skip','',1.0,'2027-01-02T18:50:40.228+00:00','2027-01-02T18:50:40.228+00:00',1);
INSERT INTO "history" VALUES(11,3,5,'deec942695d0c094-5','5','',NULL,NULL,'2027-01-02T18:50:40.301+00:00',1);
INSERT INTO "history" VALUES(12,3,6,'deec942695d0c094-6','4','',NULL,NULL,'2027-01-02T18:50:40.301+00:00',1);
INSERT INTO "history" VALUES(13,4,5,'deec942695d0c094-5','4','',NULL,NULL,'2027-01-02T18:50:40.301+00:00',1);
INSERT INTO "history" VALUES(14,4,6,'deec942695d0c094-6','2','',NULL,NULL,'2027-01-02T18:50:40.301+00:00',1);
CREATE TABLE imports (
    study INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
    digest TEXT NOT NULL,
    PRIMARY KEY (study, digest)
);
INSERT INTO "imports" VALUES(2,'deec942695d0c094efc0e552f2a1b3ef160c5a53b81c40dc9f81c540dd3226a2');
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
INSERT INTO "items" VALUES(1,1,'css','page1942','This month in responsive pages · Plain Words','https://example.org/page1942/this-month-in-responsive-pages','["responsive", "newsletter", "news", "programming", "web", "webdev", "batch_aspen", "breakpoints", "columns", "cool", "curves:simple", "frontend", "good", "hdr", "interesting"]');
INSERT INTO "items" VALUES(2,1,'css','page2389','Ask the forum: site navigation · Loose Leaf','https://example.org/page2389/ask-the-forum-site-navigation','["forum", "navigation", "web", "webdesign", "webdev", "accessibility", "cool", "draft.poppy", "from-phone", "fun", "funny", "help", "inspiration", "interaction", "interesting"]');
INSERT INTO "items" VALUES(3,1,'toread','page0706','Owls: the community wiki · Loose Leaf','https://example.org/page0706/owls-the-community-wiki','["raptors", "free", "owls", "reference", "wiki", "aanimals", "animals:trends85", "awesome", "binoculars", "biodiversity", "birding", "birding.habits91", "birds", "birdwatching", "client-larch"]');
INSERT INTO "items" VALUES(4,1,'toread','page0846','TypeScript: frequently asked questions · First Draft','https://example.org/page0846/typescript-frequently-asked-questions','["faq", "types", "interesting", "typescript", "ajax", "dom", "dom-canada", "ecmascript", "free", "good", "javascript", "javascript:finds26", "jquery-tools", "js", "pile_poppy"]');
INSERT INTO "items" VALUES(5,2,'jazz','','','','[]');
INSERT INTO "items" VALUES(6,2,'料理','','','','[]');
CREATE TABLE rulings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    ruling TEXT NOT NULL, -- Empty: withdrawn.
    reason TEXT NOT NULL,
    time TEXT NOT NULL
);
INSERT INTO "rulings" VALUES(1,2,'topical','It is about style sheets','2027-01-02T18:50:40.242+00:00');
CREATE TABLE scores (
    study INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
    tag TEXT NOT NULL,
    wnc REAL,
    wnc_percentile REAL,
    topicality REAL,
    PRIMARY KEY (study, tag)
);
INSERT INTO "scores" VALUES(1,'css',0.723076,0.995124593716143,0.865925);
INSERT INTO "scores" VALUES(1,'toread',0.100631,1.03466955579631633699e-01,0.018149);
INSERT INTO "scores" VALUES(2,'jazz',0.5,0.75,NULL);
INSERT INTO "scores" VALUES(2,'料理',0.25,0.25,NULL);
CREATE TABLE shares (
    cataloguer INTEGER NOT NULL REFERENCES cataloguers ON DELETE CASCADE,
    item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    PRIMARY KEY (cataloguer, item)
) WITHOUT ROWID;
INSERT INTO "shares" VALUES(1,1);
INSERT INTO "shares" VALUES(2,1);
INSERT INTO "shares" VALUES(1,2);
INSERT INTO "shares" VALUES(2,2);
INSERT INTO "shares" VALUES(1,3);
INSERT INTO "shares" VALUES(2,3);
INSERT INTO "shares" VALUES(1,4);
INSERT INTO "shares" VALUES(2,4);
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
INSERT INTO "studies" VALUES(1,'drawn','binary','Is the tag a topic?','{"pick": "list", "tags": 2, "documents": 2, "among": 1000, "preset": "common-sense", "scores": {"method": "default", "dimensions": 61, "neighbours": 14}}',0,2,2,'demo','[["page0001", "batch-beacon"], ["page0053", "europe"], ["page0096", "article"], ["page0144", "photos"], ["page0179", "mars"], ["page0232", "cookies"], ["page0286", "webdev"], ["page0326", "web"], ["page0385", "culture"], ["page0424", "article"], ["page0468", "campaign-guides"], ["page0500", "favourites"], ["page0552", "useful"], ["page0612", "ai_canada89"], ["page0646", "beef"], ["page0704", "webdev"], ["page0757", "responsive"], ["page0801", "listening"], ["page0861", "favorites"], ["page0885", "temp"], ["page0930", "to-read"], ["page0970", "random-forest"], ["page1018", "society"], ["page1085", "datasets"], ["page1126", "stylesheets"], ["page1157", "saxophone"], ["page1207", "plan_birch"], ["page1269", "\u6599\u7406"], ["page1296", "exposure"], ["page1349", "propulsion"], ["page1399", "world"], ["page1452", "great"], ["page1509", "tutorial"], ["page1547", "home"], ["page1598", "toread"], ["page1657", "science"], ["page1685", "wok"], ["page1709", "piano"], ["page1750", "useful"], ["page1788", "memo.willow"], ["page1841", "houseplants"], ["page1897", "tempeh"], ["page1940", "saturn"], ["page1993", "jazz"], ["page2032", "check-out"], ["page2084", "chords"], ["page2128", "travel"], ["page2177", "links"], ["page2226", "wireframes"], ["page2285", "culture"], ["page2334", "blogs"], ["page2362", "webdesign"], ["page2413", "itinerary"], ["page2465", "animals"], ["page2530", "society-class"], ["page2579", "mammals"], ["page2634", "media-queries"], ["page2685", "probability"], ["page2744", "trip-nutmeg"], ["page2779", "resources"], ["page2848", "backend"], ["page2910", "webdesign"], ["page2973", "\u97f3\u4e50"], ["page3000", "student-loans"]]','2027-01-02T18:50:40.203+00:00',NULL);
INSERT INTO "studies" VALUES(2,'imported','likert','You will see tags on their own. Think of all the things that people have given the tag to, and say how often you expect it to name their topic.

A topical tag says what a document is about: "astronomy" on an article about comets.

A tag that is not topical says something else: an opinion ("funny"), a plan ("toread"), the kind of thing it is ("video"), or something that matters only to whoever gave it ("mystuff").

Answer from 1 (almost never a topic) to 5 (almost always a topic). Go by your first impression, and skip a tag that you do not know.',NULL,0,NULL,1,'','[]','2027-01-02T18:50:40.291+00:00','2027-01-02T18:50:40.308+00:00');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX shares_by_item ON shares (item);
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
CREATE INDEX rulings_by_item ON rulings (item);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('studies',2);
INSERT INTO "sqlite_sequence" VALUES('items',6);
INSERT INTO "sqlite_sequence" VALUES('cataloguers',4);
INSERT INTO "sqlite_sequence" VALUES('history',14);
INSERT INTO "sqlite_sequence" VALUES('rulings',1);
COMMIT;
