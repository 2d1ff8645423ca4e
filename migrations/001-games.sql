-- Seats and viewers are numbered alike: 0 to 7 the sides, 8 the spectators, 9 the umpire. Times are seconds since 1970.

-- Each distinct scenario with its tables, kept once however many games use it.
CREATE TABLE scenarios (
  digest BLOB PRIMARY KEY,
  scenario BLOB NOT NULL,
  tables BLOB NOT NULL
) STRICT;

CREATE TABLE games (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,  -- as in links
  scenario BLOB NOT NULL REFERENCES scenarios,
  umpire INTEGER NOT NULL,
  shuffle INTEGER NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;

-- Each way into a seat: an invitation and, once that is claimed, the key that claimed it.
CREATE TABLE invitations (
  id INTEGER PRIMARY KEY,
  game INTEGER NOT NULL REFERENCES games,
  seat INTEGER NOT NULL,
  secret_hash BLOB NOT NULL,
  key_hash BLOB NOT NULL,  -- empty until claimed
  claimed_at INTEGER NOT NULL,
  address TEXT NOT NULL,
  UNIQUE (game, secret_hash)
) STRICT;

-- All that has happened, only ever appended to. The state comes last so that reading the rest does not page it in.
CREATE TABLE entries (
  id INTEGER PRIMARY KEY,
  game INTEGER NOT NULL REFERENCES games,
  number INTEGER,  -- 1, 2, 3... within the game; null for a refused order, which leads to no state
  at INTEGER NOT NULL,
  kind TEXT NOT NULL,  -- begin, claim, notice or order
  seat INTEGER,
  order_id BLOB,
  go INTEGER,
  input BLOB NOT NULL,  -- an order's or a notice's text, or a claim's contribution to the dice
  answer BLOB NOT NULL,  -- an order's answer, a serialised Response
  sequences BLOB NOT NULL,  -- each viewer's sequence number after this entry, as varints
  told BLOB NOT NULL,  -- for each update: viewer, sequence number and length as varints, then a serialised Response
  dice BLOB NOT NULL,
  state BLOB NOT NULL
) STRICT;

CREATE UNIQUE INDEX entries_by_number ON entries (game, number) WHERE number IS NOT NULL;
CREATE UNIQUE INDEX entries_by_order ON entries (game, seat, order_id);
