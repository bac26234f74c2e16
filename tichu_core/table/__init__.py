"""A table around a game: seats, options, timers, stand-ins and votes. Pure: time and chance are arguments."""
