"""What a duplicate tournament shows and offers: its matchpoints, and each deal's results side by side."""

from babel.numbers import format_percent
from msgspec import Struct

from tichu_core.club import commands as do
from tichu_core.club import matchpoints
from tichu_core.club.matches import Match, Share
from tichu_core.club.tournament import Tournament, table_id
from tichu_core.present.club.offers import Offer, Offers
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import Score
from tichu_core.text import Words


class AtTable(Struct, frozen=True):
    """One table's result on a deal. Its replay is that round of the table's first game."""

    match: Match
    table: str
    score: Score
    matchpoints: tuple[str, str]


class DealPage(Struct, frozen=True):
    round: int
    deal: int  # from 1
    title: str
    tables: list[AtTable]  # the first team's best first
    note: str
    offers: Offers


def about(words: Words, it: Tournament) -> str:
    return words.text("duplicate.about", deals=it.deals_each) if it.deals_each else ""


def switch(words: Words, it: Tournament) -> list[Offer]:
    command = do.SetDuplicate(it.id, not it.duplicate)
    offer = Offer("duplicate", words.text("duplicate.button.switch"), command, chosen=it.duplicate)
    return [offer] if it.can_be_duplicate else []


def open_rounds(it: Tournament) -> int:
    """How many rounds' deals are public."""
    return it.round - bool(it.undecided) if it.deals_each and it.round else 0


def to_deals(words: Words, it: Tournament, round_: int = 0) -> list[Offer]:
    """Of that round or, with 0, of the last that has closed."""
    command = do.Deals(it.id, round_ or open_rounds(it), 1, anew=True)
    offer = Offer("deals", words.text("duplicate.button.deals"), command)
    return [offer] if 0 < command.round <= open_rounds(it) else []


def halves(count: int) -> str:
    return f"{count // 2 or ''}½" if count % 2 else str(count // 2)


def percent(words: Words, share: Share) -> str:
    return format_percent(float(share.part), "0.0%", words.language)


def out_of(share: Share) -> str:
    return f"{halves(share.earned)}/{halves(share.possible)}"


def of_match(words: Words, it: Tournament, match: Match) -> tuple[str, str] | None:
    """Each team's matchpoints, once its round has closed."""
    if not (match.result and match.result.deals) or match.round > open_rounds(it):
        return None
    first, second = (_labelled(words, each.earned) for each in _shares(it, match))
    return first, second


def own_result(words: Words, it: Tournament, match: Match, person: str) -> str:
    entrant = it.entrant_of(person)
    share = _shares(it, match)[entrant in match.sides[1]]
    place = next(row.place for row in it.standings() if row.entrant == entrant)
    return words.text(
        "duplicate.own", points=halves(share.earned), possible=halves(share.possible), place=place
    )


def deal_page(words: Words, it: Tournament, command: do.Deals) -> DealPage:
    round_, deal = command.round, command.deal
    if not (0 < round_ <= open_rounds(it) and 0 < deal <= it.deals_each):
        raise Refusal("deals_hidden")
    played = [
        (match, match.result.deals[deal - 1])
        for match in it.matches
        if match.round == round_ and match.result and len(match.result.deals) >= deal
    ]
    played.sort(key=lambda each: each[1][1] - each[1][0])
    points = matchpoints.of_deal([score for _, score in played])
    tables = [
        AtTable(match, table_id(it, match), score, (_labelled(words, a), _labelled(words, b)))
        for (match, score), (a, b) in zip(played, points, strict=True)
    ]
    at = (round_ - 1) * it.deals_each + deal - 1  # The pages run on from one round into the next.
    turns = [
        Offer(
            name,
            words.text(f"duplicate.button.{name}"),
            do.Deals(it.id, to // it.deals_each + 1, to % it.deals_each + 1),
        )
        for name, to in (("before", at - 1), ("after", at + 1))
        if 0 <= to < open_rounds(it) * it.deals_each
    ]
    title = words.text("duplicate.deal", number=deal, deals=it.deals_each)
    note = words.text("duplicate.key" if tables else "duplicate.unplayed")
    return DealPage(round_, deal, title, tables, note, [turns])


def _shares(it: Tournament, match: Match) -> tuple[Share, Share]:
    return matchpoints.of_match(
        match, [each for each in it.matches if each.round == match.round], it.deals_each
    )


def _labelled(words: Words, count: int) -> str:
    return words.text("duplicate.matchpoints", points=halves(count))
