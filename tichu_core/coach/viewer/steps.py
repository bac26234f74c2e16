"""Puts a round's positions into words, with the coach's notes."""

from collections.abc import Sequence

from tichu_core.coach.moments import Verdict, place_of
from tichu_core.coach.wording import verdict_lines
from tichu_core.players.partnership import seat_of
from tichu_core.records.positions import Position
from tichu_core.rules.cards import points
from tichu_core.rules.choices import GRAND_STAKE, GiveDragon, Kind, Move, Pass, Play, Take, Tichu, Wish
from tichu_core.rules.seats import SEATS, Seat, others
from tichu_core.text import Said, Words


def step_text(words: Words, steps: Sequence[Position], place: int, names: Sequence[str]) -> str:
    """What has just happened, a sentence to a line."""
    step, view = steps[place], steps[place].view
    lines = [_move(words, step.move, names) if step.move else words.say(f"records.step.{step.step}")]
    if step.step == "dealt":
        lines += [
            words.say("core.event.called_grand" if stake == GRAND_STAKE else "core.event.called", name=name)
            for name, stake in zip(names, view.calls, strict=True)
            if stake
        ]
    elif step.step == "exchanged" and (result := steps[-1].view.result):
        for seat in SEATS:
            gifts = (
                words.say("coach.move.gift", card=words.card(card), name=names[to])
                for card, to in zip(result.gifts[seat].cards, others(seat), strict=True)
            )
            lines.append(words.say("records.step.gave", name=names[seat], gifts=Said(", ".join(gifts))))
    elif step.move and isinstance(step.move.choice, Play) and not step.hands[step.move.seat]:
        out = words.say(f"core.place.{view.out.index(step.move.seat) + 1}")
        lines.append(words.say("core.event.went_out", name=names[step.move.seat], place=out))
    if (last := last_player(step)) is not None:
        tricks, hand = points(step.taken[last]), points(step.hands[last])
        first, team = names[view.out[0]], words.team(names, 1 - last % 2)
        lines.append(
            words.say("records.step.last", name=names[last], tricks=tricks, first=first, hand=hand, team=team)
        )
    if view.result:
        tally = view.result.tally
        key = "core.event.double_victory" if tally.double_victory else "core.event.round_over"
        team, (a, b) = words.team(names, tally.out[0] % 2), tally.score
        lines.append(words.say(key, team=team, round=len(view.sheet), a=a, b=b))
    return "\n".join(lines)


def last_player(step: Position) -> Seat | None:
    """Whoever is left with cards at a round's end, unless a double victory means that none are counted."""
    result = step.view.result
    if result is None or result.tally.double_victory:
        return None
    return next(seat for seat in SEATS if seat not in result.tally.out)


def note_texts(words: Words, notes: Sequence[Verdict], names: Sequence[str]) -> dict[int, str]:
    """By the place of the position that each belongs to."""
    found: dict[int, list[str]] = {}
    for note in notes:
        heading = words.say("records.viewer.note", name=names[seat_of(note.view)])
        found.setdefault(place_of(note), []).append(
            f"{heading}\n{verdict_lines(words, note, names, praise=False)}"
        )
    return {place: "\n\n".join(texts) for place, texts in sorted(found.items())}


def _move(words: Words, move: Move, names: Sequence[str]) -> Said:
    name = names[move.seat]
    match move.choice:
        case Play() as play:
            key = "core.event.bombed" if play.kind is Kind.BOMB else "core.event.played"
            return words.say(key, name=name, play=words.play(play))
        case Pass():
            return words.say("core.event.passed", name=name)
        case Tichu():
            return words.say("core.event.called", name=name)
        case Wish(rank):
            return words.say(
                "core.event.wished" if rank else "core.event.wished_nothing", name=name, rank=rank
            )
        case Take():
            return words.say("core.event.trick_won", name=name)
        case GiveDragon(to):
            return words.say("core.event.dragon_given", name=name, to=names[to])
