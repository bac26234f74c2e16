"""What a score sheet calls its players and teams, who need not have given names."""

from tichu_core.club.sheets.sheet import Sheet
from tichu_core.rules.choices import GRAND_STAKE
from tichu_core.rules.seats import SEATS, PerSeat, team_of
from tichu_core.table.names import distinct, shortened
from tichu_core.text import Words

MARKS = ("🔶", "🔷")  # the teams', as on every screen
_LONGEST = 12  # characters


def given_names(it: Sheet) -> list[str]:
    """Empty for a seat of which nothing is known. A resume code gives initials."""
    initials = it.resumed.initials if it.resumed else ("",) * 4
    names = [
        one.name or (f"{letter}." if letter not in ("", "?") else "")
        for one, letter in zip(it.players, initials, strict=True)
    ]
    return shortened(distinct(names), _LONGEST)


def seat_names(words: Words, it: Sheet) -> PerSeat[str]:
    names = given_names(it)
    a, b, c, d = (
        names[seat] or words.text("sheet.player", number=2 * team_of(seat) + seat // 2 + 1) for seat in SEATS
    )
    return a, b, c, d


def team_names(words: Words, it: Sheet) -> tuple[str, str]:
    names = given_names(it)
    first, second = (
        str(words.team(names, team))
        if all(names[team::2])
        else words.text("sheet.team", name="".join(names[team::2]) or "AB"[team])
        for team in (0, 1)
    )
    return first, second


def call_name(words: Words, stake: int) -> str:
    return words.text("core.grand" if stake == GRAND_STAKE else "core.tichu")
