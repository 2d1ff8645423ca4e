-- Word sent to seats that are not connected, and the mail that comes back.

-- Somewhere that a seat is told of its turn. Whatever refers to a subscription goes with it.
CREATE TABLE subscriptions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  game INTEGER NOT NULL REFERENCES games,
  seat INTEGER NOT NULL,
  channel INTEGER NOT NULL,  -- 0 mail, 1 webhook
  address TEXT NOT NULL,
  wants INTEGER NOT NULL,  -- 0 not confirmed, 1 reports, 2 notices, 3 nothing
  way_in BLOB NOT NULL,  -- the secret_hash of the invitation with which it lapses
  since INTEGER NOT NULL,
  UNIQUE (game, seat, channel, address)
) STRICT;

-- What has yet to be sent. It is put into words only then.
CREATE TABLE outbox (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  subscription INTEGER NOT NULL REFERENCES subscriptions ON DELETE CASCADE,
  occasion INTEGER NOT NULL,  -- 0 turn, 1 result, 2 news, 3 reminder, 4 confirmation, 5 answer
  sequence INTEGER NOT NULL,  -- the seat's own
  detail BLOB NOT NULL,
  queued_at INTEGER NOT NULL,
  due_at INTEGER NOT NULL,
  failures INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX outbox_by_time ON outbox (due_at);
CREATE INDEX outbox_by_subscription ON outbox (subscription);

-- Each mail that has been written, under the hash of its token.
CREATE TABLE letters (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  token_hash BLOB NOT NULL UNIQUE,
  subscription INTEGER NOT NULL REFERENCES subscriptions ON DELETE CASCADE,
  occasion INTEGER NOT NULL,
  go INTEGER NOT NULL,
  sequence INTEGER NOT NULL,  -- the seat's, when it was written
  told INTEGER NOT NULL,  -- the last of the seat's updates that it or an earlier mail has covered
  written_at INTEGER NOT NULL,
  sent INTEGER NOT NULL DEFAULT 0,
  spent INTEGER NOT NULL DEFAULT 0  -- orders have been played by mail since
) STRICT;

CREATE INDEX letters_by_subscription ON letters (subscription, id);

-- Each reply that had a token and the right sender.
CREATE TABLE replies (
  digest BLOB PRIMARY KEY,
  subscription INTEGER NOT NULL REFERENCES subscriptions ON DELETE CASCADE,
  sheet BLOB NOT NULL,  -- the id under which its orders are played; empty if none are
  at INTEGER NOT NULL,
  outcome INTEGER NOT NULL  -- 0 begun, 1 understood, 2 not understood, 3 not answered
) STRICT;

CREATE INDEX replies_by_subscription ON replies (subscription, at);

-- How far each mailbox has been read.
CREATE TABLE bookmarks (
  mailbox TEXT PRIMARY KEY,
  uid_validity INTEGER NOT NULL,
  uid INTEGER NOT NULL
) STRICT;

-- Recent requests that an address confirm itself, which are rationed.
CREATE TABLE approaches (
  address_hash BLOB NOT NULL,
  game INTEGER NOT NULL REFERENCES games,
  seat INTEGER NOT NULL,
  at INTEGER NOT NULL,
  response INTEGER NOT NULL DEFAULT 0  -- 0 none, 1 accepted, 2 declined
) STRICT;

CREATE INDEX approaches_by_address ON approaches (address_hash);
CREATE INDEX approaches_by_seat ON approaches (game, seat);
