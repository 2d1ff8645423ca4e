-- The revision of the rules under which an entry was made; 0 for an entry that is older than this column.
ALTER TABLE entries ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;

-- A hash of this entry and the one before it, as docs/dice.md describes. Empty for a refused order, and for an entry
-- that is older than this column.
ALTER TABLE entries ADD COLUMN chain BLOB NOT NULL DEFAULT x'';
