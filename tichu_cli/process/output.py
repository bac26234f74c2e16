"""What a command with no screen prints: JSON on standard output, and notes beside it."""

import json
import sys

import msgspec

from tichu_core.records.notation import card_sign, in_order
from tichu_core.table.events import Event, Played


def print_note(line: str) -> None:
    """Standard output is for events."""
    print(line, file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    print(json.dumps(msgspec.to_builtins(value, enc_hook=str)), flush=True)


def print_event(event: Event) -> None:
    if isinstance(event, Played):
        play = event.play
        cards = [card_sign(card) for card in in_order(play)]
        print_json(
            {
                "event": "played",
                "seat": event.seat,
                "kind": play.kind,
                "cards": cards,
                "phoenix": play.phoenix,
            }
        )
    else:
        print_json(event)
