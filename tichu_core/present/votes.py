"""The votes that are open, and the viewer's answers to each."""

from msgspec import Struct

from tichu_core.present.offer import Offer, offer
from tichu_core.table import commands as do
from tichu_core.table.state import VoteKind
from tichu_core.table.view import TableView, VoteView
from tichu_core.text import Words


class VoteInfo(Struct, frozen=True, omit_defaults=True):
    id: int  # the same for as long as the vote is open
    kind: str
    question: str
    detail: str  # who is in favour, and what it takes
    offers: tuple[Offer, ...] = ()  # `yes` and then `no`; or `withdraw`; or none for a viewer with no say


def votes(words: Words, table: TableView) -> tuple[VoteInfo, ...]:
    return tuple(_info(words, table, it) for it in table.votes)


def _info(words: Words, table: TableView, vote: VoteView) -> VoteInfo:
    names, offers = words.names(table), tuple[Offer, ...]()
    yes, no = do.Reply(vote.id, True), do.Reply(vote.id, False)
    if table.seat in vote.yes:
        offers = (offer(words, "withdraw", no),)
    elif table.seat in vote.voters:
        offers = (offer(words, "yes", yes), offer(words, "no", no))
    key: str = "take_back" if vote.kind is VoteKind.HAND_BACK else vote.kind
    key = "ticket_seat" if vote.kind is VoteKind.MOVE_SEAT and vote.name else key
    question, meaning = (
        words.text(f"present.{section}.{key}", name=names[vote.seat or 0], newcomer=vote.name, **vote.facts)
        for section in ("question", "meaning")
    )
    if vote.facts.get("replaced"):
        meaning += " " + words.text("present.meaning.replaces", **vote.facts)
    favour = words.text("present.in_favour", names=", ".join(names[seat] for seat in vote.yes))
    return VoteInfo(
        vote.id,
        vote.kind.value,
        question,
        f"{favour} {meaning}" if vote.yes and vote.kind is not VoteKind.PARTNER else meaning,
        offers,
    )
