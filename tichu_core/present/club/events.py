"""What events and their rounds are called, and the list of a club's events."""

from collections.abc import Sequence

from msgspec.structs import replace

from tichu_core.club import commands as do
from tichu_core.club.night import Night
from tichu_core.club.outcomes import Event, Outcome
from tichu_core.club.tournament import Format, Tournament
from tichu_core.present.club.duplicate import to_deals
from tichu_core.present.club.offers import Offer, Offers, offer
from tichu_core.table.names import distinct
from tichu_core.text import Words

LISTED = 8  # events on a page
_MATCHES = 16  # on a page of rounds, unless one round has more
_STAGES = ("final", "semi_finals", "quarter_finals")


def name_of(words: Words, event: Event) -> str:
    if isinstance(event, Night):
        return event.name or words.text("club.events.night")
    return event.name or words.text(
        "club.events.tournament", format=words.text(f"club.format.{event.format}")
    )


def told_apart(words: Words, tournaments: Sequence[Tournament]) -> list[Tournament]:
    """To be shown side by side. A restore can bring one that has the name of another that is on."""
    names = distinct([name_of(words, it) for it in tournaments], range(len(tournaments)))
    named = zip(tournaments, names, strict=True)
    return [it if name == name_of(words, it) else replace(it, name=name) for it, name in named]


def round_name(words: Words, it: Tournament, round_: int) -> str:
    if it.format is Format.KNOCKOUT and it.rounds - round_ < len(_STAGES):
        return words.text(f"club.stage.{_STAGES[it.rounds - round_]}")
    return words.text("club.tournament.round", round=round_, rounds=it.rounds)


def pages_of_rounds(it: Tournament) -> list[list[int]]:
    """A knock-out's last rounds share a page, which is its bracket."""
    rounds = list(range(1, (it.round if it.over else it.rounds) + 1))
    if it.format is not Format.KNOCKOUT:
        return [[each] for each in rounds]
    early = max(0, it.rounds - (_MATCHES - 1).bit_length())
    return [page for page in (*([each] for each in rounds[:early]), rounds[early:]) if page]


def page_of(it: Tournament, round_: int) -> list[int]:
    """With a round that it has not, the present one's."""
    pages = pages_of_rounds(it)
    return next(page for wanted in (round_, it.round) for page in pages if wanted in page)


def at_rounds(words: Words, it: Tournament, page: Sequence[int]) -> Offers:
    before, after = page[0] - 1, page[-1] + 1
    turns = [("round_before", before)] * bool(before)
    turns += [("round_after", after)] * (after <= pages_of_rounds(it)[-1][-1])
    return [
        [offer(words, name, do.Rounds(it.id, round_)) for name, round_ in turns],
        to_deals(words, it, page[0]),
        [offer(words, "standings", do.Standings(it.id)), offer(words, "events", do.Events())],
    ]


def listing(words: Words, found: Sequence[Outcome], page: int, organiser: bool) -> Offers:
    """`found` runs to one past this page."""
    choices = [
        Offer("event", f"{number}. {name_of(words, it.event)}", do.ShowEvent(it.event.id))
        for number, it in enumerate(found[:LISTED], page * LISTED + 1)
    ]
    turns = [("newer", page - 1)] * bool(page) + [("older", page + 1)] * (len(found) > LISTED)
    return [
        choices,
        [offer(words, name, do.Events(to)) for name, to in turns],
        [offer(words, "new_tournament", do.NewTournament())] if organiser else [],
    ]
