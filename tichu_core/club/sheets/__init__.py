"""Score sheets for games with real cards: what a round can score, a sheet, and an event's sheets."""
