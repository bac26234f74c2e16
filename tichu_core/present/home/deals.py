"""One deal of a duplicate tournament, with every table's result side by side."""

from tichu_core.club import commands as do
from tichu_core.club.naming import game_at
from tichu_core.club.tournament import Tournament
from tichu_core.present.club import duplicate, events
from tichu_core.present.club.offers import Names, joined
from tichu_core.present.home.event_offers import Viewer, to_deals
from tichu_core.present.home.page import Offer, Page, Row, Section, Side, groups, listed, path, points
from tichu_core.text import Words


def page(words: Words, it: Tournament, names: Names, viewer: Viewer, round_: int, deal: int) -> Page:
    """Raises `Refusal` while the deal is hidden."""
    shown = duplicate.deal_page(words, it, do.Deals(it.id, round_, deal))
    rows = []
    for table in shown.tables:
        title, teams = words.text("club.tournament.table", number=table.match.number), (0, 1)
        members = [it.team(table.match, team) for team in teams]
        sides = (
            Side(
                joined(members[team], names),
                listed(points(words, table.score[team]), table.matchpoints[team]),
            )
            for team in teams
        )
        replay = Offer("replay", title, replay=path("game", game_at(table.table), deal))
        own = bool(viewer.person) and any(one.person == viewer.person for team in members for one in team)
        rows.append(Row(title, marked=own, sides=tuple(sides), offer=replay if viewer.person else None))
    turns = groups(*([to_deals(viewer, one) for one in each] for each in shown.offers))
    section = Section(
        "deal", events.round_name(words, it, round_), rows=tuple(rows), offers=turns, notes=(shown.note,)
    )
    here = path(viewer.here, round_, deal)
    return Page(here, shown.title, (section,), events.name_of(words, it), viewer.here, follows=it.club)
