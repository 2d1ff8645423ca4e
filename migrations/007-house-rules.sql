-- The house-rules file that a scenario was played under, if any.
ALTER TABLE scenarios ADD COLUMN house_rules BLOB NOT NULL DEFAULT x'';
