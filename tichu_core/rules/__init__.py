"""The rule book: pure functions over immutable state. `docs/rules.md` gives the rulings."""
