"""Serves tables: a door that lets people in, and a room for each table that someone is at."""
