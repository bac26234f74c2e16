"""Tichu on a local network, in terminals and on phones."""
