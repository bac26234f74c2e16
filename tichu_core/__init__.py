"""The game itself: rules, tables, computer players, records, wording and the store."""
