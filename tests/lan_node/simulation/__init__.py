"""The real table, protocol and takeover code on a simulated network, disks and clock. Start at `trial.py`."""
