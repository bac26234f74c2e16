"""The picture of a finished round."""

from collections.abc import Sequence

from telegram_front.pictures import cards, teams
from telegram_front.pictures.canvas import (
    GOLD,
    GRID,
    INK,
    LARGE,
    LOST,
    MARGIN,
    PALE,
    PLAIN,
    SMALL,
    TEAMS,
    WIDTH,
    WON,
    Canvas,
    number,
    signed,
)
from tichu_core.rules.cards import spread
from tichu_core.rules.choices import GRAND_STAKE
from tichu_core.rules.round import Finished
from tichu_core.rules.seats import SEATS, Score, Seat, others, team_of
from tichu_core.text import Words

_CARD, _ROW, _HANDS_TOP = 61, 240, 320
_GIFT = 38


def draw_summary(words: Words, names: Sequence[str], round_: Finished, count: int, totals: Score) -> bytes:
    tally = round_.tally
    canvas = Canvas(_HANDS_TOP + 4 * _ROW + 14)
    canvas.text((MARGIN, 54), words.say("present.score.round", round=count), LARGE, bold=True)
    if tally.double_victory:
        canvas.text(
            (WIDTH - MARGIN, 54),
            words.say("present.score.double_victory"),
            LARGE,
            GOLD,
            bold=True,
            align="right",
        )
    notes = [words.say("telegram_pages.picture.total", points=number(total)) for total in totals]
    teams.draw_teams(canvas, 104, names, [signed(points) for points in tally.score], notes)
    taken = canvas.text((MARGIN, 294), words.say("telegram_pages.picture.hands"), SMALL, PALE)
    canvas.rule(296, MARGIN + taken + 16, WIDTH - MARGIN)
    for row, seat in enumerate([*tally.out, *(seat for seat in SEATS if seat not in tally.out)]):
        _player(canvas, words, _HANDS_TOP + row * _ROW, names, seat, round_)
    return canvas.photo()


def _player(
    canvas: Canvas, words: Words, top: int, names: Sequence[str], seat: Seat, round_: Finished
) -> None:
    out, middle, colour = round_.tally.out, top + 34, TEAMS[team_of(seat)]
    ranked = seat in out or len(out) == 3
    canvas.dot((MARGIN + 24, middle), 24, colour if ranked else GRID)
    place = str((*out, seat).index(seat) + 1) if ranked else "–"
    canvas.text((MARGIN + 24, middle), place, PLAIN, INK if ranked else PALE, bold=True, align="centre")
    taken = 0
    if stake := round_.calls[seat]:
        won = seat == out[0]
        name = words.say("core.grand" if stake == GRAND_STAKE else "core.tichu")
        call = f"{name} {signed(stake if won else -stake)}"
        taken = canvas.text(
            (WIDTH - MARGIN, middle), call, PLAIN, WON if won else LOST, bold=True, align="right"
        )
    canvas.text(
        (MARGIN + 62, middle), names[seat], PLAIN, colour, bold=True, widest=WIDTH - 2 * MARGIN - 82 - taken
    )
    cards.lay(canvas, (MARGIN + 3, top + 70), spread(round_.deal.hands[seat]), _CARD)
    third = (WIDTH - 2 * MARGIN) // 3
    for at, (other, card) in enumerate(zip(others(seat), round_.gifts[seat].cards, strict=True)):
        left, colour = MARGIN + 3 + at * third, TEAMS[team_of(other)]
        cards.lay(canvas, (left, top + 168), [card], _GIFT)
        canvas.text((left + _GIFT + 10, top + 196), f"› {names[other]}", SMALL, colour, widest=third - 70)
