"""Reads what the home's pages show, and carries out what they offer."""
