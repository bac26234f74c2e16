"""How the stored events stand. A night's standings follow from the results of its games."""

from collections.abc import Iterator

from tichu_core.club import outcomes, real_cards
from tichu_core.club.naming import game_at
from tichu_core.club.night import Night, table_id
from tichu_core.club.outcomes import Event, Outcome, Played
from tichu_core.club.signups import Member
from tichu_core.rules.seats import team_of
from tichu_core.store import events, history, results
from tichu_core.store.database import Sql, first
from tichu_core.table.state import Status


def of(sql: Sql, event: Event) -> Outcome:
    if not isinstance(event, Night):
        return outcomes.of_tournament(event)
    if event.real:
        return outcomes.of_night(event, real_cards.played(event), real_cards.is_in_play(event))
    query = "SELECT status FROM tables WHERE id = ?"
    in_play = any(first(sql(query, table_id(event, it.number))) == Status.PLAYING for it in event.tables)
    return outcomes.of_night(event, _played(sql, event), in_play)


def of_club(sql: Sql, club: str, skip: int, limit: int) -> list[Outcome]:
    """Those that are on, and then those that were played, the latest first. This is a long read."""
    found = [it for it in reversed(events.of_club(sql, club)) if not _came_to_nothing(it)]
    found.sort(key=lambda it: (_has_ended(it), -it.ended))
    return [of(sql, it) for it in found[skip:][:limit]]


def _has_ended(event: Event) -> bool:
    return bool(event.ended) if isinstance(event, Night) else event.over


def _came_to_nothing(event: Event) -> bool:
    return _has_ended(event) and not (event.numbered if isinstance(event, Night) else event.round)


def _played(sql: Sql, night: Night) -> Iterator[Played]:
    for number in range(1, night.numbered + 1):
        if (game := history.score_of(sql, game_at(table_id(night, number)))) is None:
            continue
        for it in results.of_game(sql, game.id):
            left, team = it.number in game.forfeited, team_of(it.seat)
            if (it.counted or left) and not it.voided:
                margin = game.totals[team] - game.totals[1 - team]
                yield Played(Member(it.person, it.name), it.won and not left, margin, left)
