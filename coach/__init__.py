"""Strategy for a set of rules, advice at a table, and the review of past rounds."""
