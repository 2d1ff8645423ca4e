-- The highest id of any game that has been removed. New games are numbered above it, so an id never means two games.
CREATE TABLE highest_removed (id INTEGER NOT NULL) STRICT;
INSERT INTO highest_removed VALUES (0);
