"""Tichu in Telegram."""
