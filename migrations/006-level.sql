-- The level at which the server's computer plays any seat of the game.
ALTER TABLE games ADD COLUMN computer_hard INTEGER NOT NULL DEFAULT 0;
