-- Time limits. When a side's time runs out, the server gives its orders; like the computer's, they have no id.

-- The clocks of each game that has a time limit.
CREATE TABLE clocks (
  game INTEGER PRIMARY KEY REFERENCES games,
  remind_at INTEGER,  -- when there is next something to do that need not wait for the mail; null if nothing
  due_at INTEGER,  -- the next deadline of a side that has been reminded; null if none
  saved_at INTEGER NOT NULL,
  outage INTEGER NOT NULL,  -- seconds for which the server has been down since the state was saved
  state BLOB NOT NULL
) STRICT;

CREATE INDEX clocks_by_reminder ON clocks (remind_at) WHERE remind_at IS NOT NULL;
CREATE INDEX clocks_by_deadline ON clocks (due_at) WHERE due_at IS NOT NULL;

-- When the server was last known to be up. It is kept only while some clock runs.
CREATE TABLE heartbeat (at INTEGER NOT NULL) STRICT;
INSERT INTO heartbeat VALUES (0);
