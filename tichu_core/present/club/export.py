"""A club's results as one CSV table, in which each row says what it is."""

import csv
import io
import unicodedata
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from tichu_core.club.calendar import Calendar
from tichu_core.club.export import ClubResults
from tichu_core.club.matches import How
from tichu_core.club.naming import game_at
from tichu_core.club.outcomes import Outcome
from tichu_core.club.sheets.sheet import Cards, Sheet
from tichu_core.club.tournament import Tournament, table_id
from tichu_core.present.club import events, seasons
from tichu_core.rules.seats import team_of
from tichu_core.text import Words

_PLAYERS, _OPPONENTS = ("player_1", "player_2"), ("opponent_1", "opponent_2")
COLUMNS = (
    *("kind", "date", "event", "round", "match", "place", *_PLAYERS, *_OPPONENTS),
    *("score", "opponent_score", "winner", "how", "wins", "losses", "draws", "difference", "points"),
)
_Row: TypeAlias = dict[str, object]


def write_csv(words: Words, calendar: Calendar, it: ClubResults) -> bytes:
    """The mark at its start tells a spreadsheet that it is UTF-8."""
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    for row in (*_games(words, calendar, it), *_rankings(words, it)):
        writer.writerow(
            {key: _as_text(value) if isinstance(value, str) else value for key, value in row.items()}
        )
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running a name as a formula, or from making it a number."""
    plain = unicodedata.normalize("NFKC", cell).lstrip()
    number = any(map(str.isdigit, plain)) and not any(map(str.isalpha, plain))
    return f"'{cell}" if number or plain.startswith(("=", "+", "-", "@")) else cell


def _games(words: Words, calendar: Calendar, it: ClubResults) -> Iterator[_Row]:
    """A tournament's match has one row, with the result that the tournament counts."""
    dates = {game.id: calendar.local(game.ended).replace(tzinfo=None, microsecond=0) for game in it.games}
    for event, sheet in ((each.event, sheet) for each in it.events for sheet in each.event.sheets):
        if not (sheet.counts or (sheet.finished and sheet.rounds)):
            continue
        date = calendar.local(sheet.ended or sheet.touched).replace(tzinfo=None, microsecond=0)
        if isinstance(event, Tournament):
            dates[game_at(table_id(event, event.match(sheet.number)))] = date
        else:
            yield _on_sheet(sheet) | {"date": date, "event": events.name_of(words, event)}
    for game in it.games:
        outcome = it.event_of.get(game.id)
        if outcome and isinstance(outcome.event, Tournament):
            continue
        names = [name or words.text(f"core.computer.{seat}") for seat, name in enumerate(game.names)]
        how = "left" if game.forfeited else "unfinished" if game.winner is None else "played"
        row = _game(names[0::2], names[1::2], game.totals, game.winner, how)
        yield row | {"date": dates[game.id], "event": events.name_of(words, outcome.event) if outcome else ""}
    for cup in (each.event for each in it.events if isinstance(each.event, Tournament)):
        for match, result in ((each, each.result) for each in cup.matches if each.result):
            first, second = ([one.name for one in cup.team(match, team)] for team in (0, 1))
            won = [team for team, side in enumerate(match.sides) if side and set(side) <= set(result.winners)]
            score = None if result.how in (How.BYE, How.WALKOVER) else result.score
            yield _game(first, second, score, won[0] if won else None, result.how) | {
                "date": dates.get(game_at(table_id(cup, match))),
                "event": events.name_of(words, cup),
                "round": match.round,
                "match": match.number or None,
            }


def _on_sheet(it: Sheet) -> _Row:
    names, stayed = [one.name for one in it.players], {0, 1} - set(map(team_of, it.absent))
    winner = it.leader if it.counts else min(stayed) if len(stayed) == 1 else None
    how = "played" if it.counts else "left" if it.absent else "unfinished"
    return _game(names[0::2], names[1::2], it.totals, winner, how)


def _game(
    first: Sequence[str], second: Sequence[str], score: Sequence[int] | None, winner: int | None, how: str
) -> _Row:
    return {
        "kind": "game",
        **dict(zip(_PLAYERS, first, strict=False)),
        **dict(zip(_OPPONENTS, second, strict=False)),
        **dict(zip(("score", "opponent_score"), score or (), strict=False)),
        "winner": None if winner is None else ("players", "opponents")[winner],
        "how": how,
    }


def _rankings(words: Words, it: ClubResults) -> Iterator[_Row]:
    for outcome in it.events:
        yield from _standings(words, outcome)
    for season, rows in it.seasons:
        for row in rows:
            name = seasons.name_of(words, season)
            yield _record(row, "wins", "losses", "draws", "points") | {
                "kind": "season",
                "event": name,
                "place": row.place or None,
                "player_1": row.member.name,
            }
    merits = [(not each.provisional, each.points) for each in it.ratings]
    for rating, merit in zip(it.ratings, merits, strict=True):
        yield _record(rating, "wins", "points") | {
            "kind": "rating",
            "place": 1 + sum(other > merit for other in merits),
            "player_1": rating.name,
            "losses": rating.games - rating.wins,
            "how": "provisional" if rating.provisional else None,
        }


def _standings(words: Words, it: Outcome) -> Iterator[_Row]:
    for row in it.standings:
        yield _record(row, "place", "wins", "losses", "draws", "difference") | {
            "kind": "standing",
            "event": events.name_of(words, it.event),
            **dict(zip(_PLAYERS, (one.name for one in row.team), strict=False)),
            "winner": "players" if row.winner else None,
            **({"points": row.victory, "score": row.score} if it.event.cards is Cards.CHAMPIONSHIP else {}),
            **({"points": round(100 * float(row.share.part), 2)} if row.share else {}),
        }


def _record(row: object, *fields: str) -> _Row:
    return {field: getattr(row, field) for field in fields}
