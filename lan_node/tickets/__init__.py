"""A game that comes from a bot by its players' tickets, and the file that takes it back."""
