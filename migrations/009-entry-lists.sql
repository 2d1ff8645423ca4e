-- Entries lose their indexes. An index by game has a different page to write for each order of a commit, which cost more
-- than all the rest of an order. The server lists each game's entries itself, many at a time.

CREATE TABLE unindexed_entries (
  id INTEGER PRIMARY KEY,
  game INTEGER NOT NULL,
  number INTEGER,  -- 1, 2, 3... within the game; null for a refused order, which leads to no state
  at INTEGER NOT NULL,
  kind TEXT NOT NULL,
  seat INTEGER,
  order_id BLOB,
  go INTEGER,
  revision INTEGER NOT NULL,
  patch INTEGER NOT NULL,  -- 1 if `state` is only what must be appended to that of the entry before
  input BLOB NOT NULL,
  answer BLOB NOT NULL,
  chain BLOB NOT NULL,
  sequences BLOB NOT NULL,
  dice BLOB NOT NULL,
  told BLOB NOT NULL,
  state BLOB NOT NULL
) STRICT;

INSERT INTO unindexed_entries
SELECT id, game, number, at, kind, seat, order_id, go, revision, 0, input, answer, chain, sequences, dice, told, state
FROM entries;
DROP TABLE entries;
ALTER TABLE unindexed_entries RENAME TO entries;

-- Some of one game's entries, in order. For each, two varints: twice the rise in its id from the one before in this list
-- (or from 0), plus 1 if it has a number; and a fingerprint of its seat and order id, or 0.
CREATE TABLE entry_lists (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  earlier INTEGER,  -- the game's list before this one
  listed BLOB NOT NULL
) STRICT;

ALTER TABLE games ADD COLUMN last_list INTEGER;

-- Every entry with an id up to this is in a list, and none beyond it.
CREATE TABLE listing (up_to INTEGER NOT NULL) STRICT;
INSERT INTO listing VALUES (0);
