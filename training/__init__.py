"""Trains the networks of the strong player by self-play: `python -m training`."""
