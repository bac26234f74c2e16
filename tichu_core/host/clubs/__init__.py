"""Runs nights, tournaments and the queue, and carries out organisers' orders. Start at `clubs.py`."""
