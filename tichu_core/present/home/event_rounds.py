"""The games of a night, and the rounds or the bracket of a tournament."""

from collections.abc import Set

from msgspec.structs import replace

from tichu_core.club import naming, night, tournament
from tichu_core.club.championship import FREE_SCORE, FREE_VICTORY
from tichu_core.club.fixtures import Slot, fixtures
from tichu_core.club.matches import How, Match
from tichu_core.club.night import Night
from tichu_core.club.outcomes import Event
from tichu_core.club.sheets.sheet import Cards, Sheet
from tichu_core.club.tournament import Format, Tournament
from tichu_core.present.club import duplicate, events, real_cards
from tichu_core.present.club.offers import Names, joined
from tichu_core.present.club.tournament import match_note, match_state
from tichu_core.present.home import sheet
from tichu_core.present.home.event_offers import Viewer, to_deals
from tichu_core.present.home.page import (
    Column,
    Offer,
    Row,
    Section,
    Side,
    groups,
    listed,
    path,
)
from tichu_core.text import Words

_MOST_SHEETS = 48  # of a night, the latest


def of_night(words: Words, it: Night, names: Names, viewer: Viewer) -> Section | None:
    if it.real:
        latest = sorted(
            it.sheets[::-1][:_MOST_SHEETS], key=lambda each: (each.finished, not each.finished and each.table)
        )
        return (
            Section("round", rows=tuple(_at_table(words, it, each, viewer) for each in latest))
            if latest
            else None
        )
    rows, playing = [], {table.number: table.lineup for table in it.tables}
    for number in range(it.numbered, 0, -1):
        title, id = words.text("club.night.table", number=number), naming.game_at(night.table_id(it, number))
        if id in viewer.games:
            offer = Offer("game", title, path("game", id)) if viewer.person else None
            rows.append(Row(title, sides=viewer.games[id], offer=offer))
        elif lineup := playing.get(number):
            seated = [names[one.person] if one else "🤖" for one in lineup]
            sides = tuple(Side(" & ".join(seated[team::2])) for team in (0, 1))
            own = bool(viewer.person) and any(one and one.person == viewer.person for one in lineup)
            rows.append(Row(listed(title, words.text("club.match.playing")), marked=own, sides=sides))
    return Section("round", rows=tuple(rows)) if rows else None


def _at_table(words: Words, it: Event, paper: Sheet, viewer: Viewer) -> Row:
    """A game with real cards."""
    title = words.text("club.night.table", number=paper.table)
    state = (
        ""
        if paper.counts
        else words.text("home.sheet.closed")
        if paper.finished
        else real_cards.state(words, paper)
    )
    return Row(
        listed(title, state),
        marked=paper.belongs_to(viewer.person) and not paper.finished,
        sides=tuple(each if paper.rounds else Side(each.names) for each in sheet.sides(words, paper)),
        offer=Offer("sheet", title, sheet.at(it.club, paper.id)) if viewer.person else None,
    )


def of_tournament(words: Words, it: Tournament, names: Names, viewer: Viewer, round_: int) -> Section | None:
    if not it.round:
        return None
    shown, last = events.page_of(it, round_), events.pages_of_rounds(it)[-1][-1]
    turns = groups(
        Offer(name, words.text(f"club.button.{name}"), path(viewer.here, to))
        for name, to in (("round_before", shown[0] - 1), ("round_after", shown[-1] + 1))
        if 0 < to <= last
    )
    turns += groups([to_deals(viewer, one) for one in duplicate.to_deals(words, it, shown[0])])
    rounds = tuple(_round(words, it, names, viewer, each) for each in shown)
    return (
        Section(
            "bracket",
            columns=tuple(Column(each.title, each.rows, each.notes) for each in rounds),
            offers=turns,
        )
        if rounds[1:]
        else replace(
            rounds[0], rows=tuple(sorted(rounds[0].rows, key=lambda row: not row.marked)), offers=turns
        )
    )


def _round(words: Words, it: Tournament, names: Names, viewer: Viewer, round_: int) -> Section:
    def slot(each: Slot) -> str:
        if isinstance(each, Match):
            return words.text("club.events.winner_of", number=each.number)
        return words.text("club.events.open") if each is None else joined(it.entrants[each], names)

    title = events.round_name(words, it, round_)
    if round_ <= it.round:
        drawn = [match for match in it.matches if match.round == round_]
        rows = [_match(words, it, match, names, viewer) for match in drawn if match.number]
        resting = [slot(match.entrants[0]) for match in drawn if not match.number]
    elif it.format in (Format.ROUND_ROBIN, Format.KNOCKOUT):
        planned = fixtures(it, round_)
        rows = [Row("", sides=tuple(Side(slot(each)) for each in two)) for two in planned if two[1:]]
        resting = [slot(one[0]) for one in planned if not one[1:]]
    else:
        return Section("round", title, (words.text("club.events.undrawn"),))
    key = "sheet.event.byes" if it.cards is Cards.CHAMPIONSHIP else "club.tournament.byes"
    byes = (words.text(key, names=", ".join(resting), victory=FREE_VICTORY, score=FREE_SCORE),) * bool(
        resting
    )
    return Section("round", title, rows=tuple(rows), notes=byes)


def _match(words: Words, it: Tournament, match: Match, names: Names, viewer: Viewer) -> Row:
    result, paper = match.result, it.sheet_of(match)
    if paper and not (result or paper.finished):
        return _at_table(words, it, paper, viewer)
    scores = _scores(words, it, match)
    state = match_state(it, match)
    ready: Set[str] = it.ready(match, viewer.now) if state == "waiting" else set()
    teams = [it.team(match, team) for team in (0, 1)]
    sides = tuple(
        Side(
            " & ".join(names[one.person] + " ✓" * (one.person in ready) for one in team),
            scores[at],
            result is not None and set(match.sides[at]) <= set(result.winners),
        )
        for at, team in enumerate(teams)
    )
    title = words.text("club.tournament.table", number=match.number)
    offer = None
    if viewer.person and paper:
        offer = Offer("sheet", title, sheet.at(it.club, paper.id))
    elif viewer.person and result and match.attempt and all(scores) and result.how in (How.PLAYED, How.LEFT):
        offer = Offer("game", title, path("game", naming.game_at(tournament.table_id(it, match))))
    return Row(
        listed(title, match_note(words, it, match)),
        marked=bool(viewer.person) and any(one.person == viewer.person for team in teams for one in team),
        sides=sides,
        offer=offer,
    )


def _scores(words: Words, it: Tournament, match: Match) -> tuple[str, str]:
    if it.deals_each:
        return duplicate.of_match(words, it, match) or ("", "")
    if (result := match.result) is None or result.how is How.WALKOVER:
        return "", ""
    victory = result.victory if it.cards is Cards.CHAMPIONSHIP else None
    return sheet.score(words, result.score, victory, 0), sheet.score(words, result.score, victory, 1)
