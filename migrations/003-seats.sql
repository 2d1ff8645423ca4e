-- Seats that change hands. An entry of the kind "announcement" is a notice to everyone, where one of the kind "notice"
-- is to its seat and the umpire. An order without an id was given by the server's computer player.

-- 0: its key joins the seat's others. 1 (handed over) and 2 (reissued): claiming it revokes all the others.
ALTER TABLE invitations ADD COLUMN terms INTEGER NOT NULL DEFAULT 0;
ALTER TABLE invitations ADD COLUMN opens_at INTEGER NOT NULL DEFAULT 0;  -- it cannot be claimed before then
ALTER TABLE invitations ADD COLUMN revoked INTEGER NOT NULL DEFAULT 0;

ALTER TABLE games ADD COLUMN computer_seats INTEGER NOT NULL DEFAULT 0;  -- a bit for each side that the server plays
ALTER TABLE games ADD COLUMN computer_awaited INTEGER NOT NULL DEFAULT 0;  -- the game is waiting for one of those

CREATE INDEX games_awaiting_computer ON games (name) WHERE computer_awaited;
