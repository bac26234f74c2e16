"""Finds the player whom `--player` names."""

from collections.abc import Sequence

from tichu_core.rules.seats import SEATS, Seat


def seats_named(names: Sequence[str], player: str) -> list[Seat]:
    """By name, or else by the seat's number."""
    named = [seat for seat in SEATS if names[seat].casefold() == player.strip().casefold()]
    return named or [seat for seat in SEATS if str(seat) == player.strip()]
