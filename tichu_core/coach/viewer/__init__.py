"""A game's replay as one web page that needs no network."""

from tichu_core.coach.viewer.page import MOST_ROUNDS, ViewedGame, viewer_html

__all__ = ["MOST_ROUNDS", "ViewedGame", "viewer_html"]
