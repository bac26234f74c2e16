"""From a bot to a laptop and back: tickets, opening them, and the file that returns. Pure."""
