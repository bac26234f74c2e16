"""Each seat as a list of players shows it, with what the viewer may do about it."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.present.offer import Offer, confirmed, offer, weighed
from tichu_core.rules.seats import SEATS, Seat, partner_of, team_of
from tichu_core.table import commands as do
from tichu_core.table.state import Status, VoteKind
from tichu_core.table.view import SeatView, TableView
from tichu_core.table.votes import Weight
from tichu_core.text import Words


class SeatInfo(Struct, frozen=True, omit_defaults=True):
    name: str  # the sitter's, or what stands in an empty seat
    notes: dict[str, str] = {}  # by their keys in the catalogue's `seat` section
    offers: tuple[Offer, ...] = ()  # the likeliest first


def seats(words: Words, table: TableView, name: str = "") -> tuple[SeatInfo, ...]:
    """`name` is that with which a viewer who has no seat would sit down."""
    names = words.names(table)
    return tuple(
        SeatInfo(
            names[seat] or _empty(words, table, seat),
            {key: words.text(f"present.seat.{key}") for key in _notes(table, seat)},
            () if table.closed or table.barred else tuple(_offers(words, table, seat, names[seat], name)),
        )
        for seat in SEATS
    )


def _empty(words: Words, table: TableView, seat: Seat) -> str:
    initial = table.expected[seat].strip("?")
    return words.text("present.seat.kept" if initial else "present.seat.empty", initial=initial)


def _notes(table: TableView, seat: Seat) -> list[str]:
    sitter = table.seats[seat] or SeatView("", computer=False)
    facts = {
        "you": seat == table.seat,
        "opener": seat == table.opener,
        "computer": sitter.computer and not sitter.vacated,
        "vacated": sitter.vacated,
        "stand_in": sitter.stand_in,
        "unsure": sitter.unsure,
        "at_result": sitter.at_result,
        "away": sitter.away and not sitter.stand_in,
    }
    return [key for key, true in facts.items() if true]


def _offers(words: Words, table: TableView, seat: Seat, name: str, newcomer: str) -> Iterator[Offer]:
    sitter, own = table.seats[seat], table.own.name if table.own else newcomer
    if table.status is Status.LOBBY and not table.locked:
        yield from _in_lobby(words, table, seat, name, own)
    elif table.status is Status.PLAYING and sitter is not None and seat != table.seat:
        yield from _in_game(words, table, sitter, seat, name, own)
    if sitter and sitter.movable:
        yield offer(words, "move_seat")
    elif sitter and sitter.may_ask_to_move and table.seat is not None:
        yield confirmed(words, "ask_to_move", do.AskToMove(seat, sitter.mark), name=name)


def _in_game(
    words: Words, table: TableView, sitter: SeatView, seat: Seat, name: str, own: str
) -> Iterator[Offer]:
    if table.seat is None:
        if seat in table.may_take and table.asking is None:
            request = do.Sit(own, seat, sitter.mark, ask=True)
            yield offer(words, "sit" if sitter.vacated else "ask_for_seat", request)
    elif sitter.vote_out is not Weight.NONE:
        vote = confirmed(words, "vote_out", do.Vote(True, seat, sitter.mark), name=name)
        yield weighed(words, vote, sitter.vote_out)
    if sitter.computer and not sitter.vacated and table.manages:
        yield offer(words, "offer_seat", do.Remove(seat, sitter.mark), name=name)


def _in_lobby(words: Words, table: TableView, seat: Seat, name: str, own: str) -> Iterator[Offer]:
    sitter, partner, unsure = table.seats[seat], partner_of(seat), table.own is not None and table.own.unsure
    if unsure and table.expected[seat] and (seat == table.seat or _may_take(table, seat)):
        yield offer(words, "was_mine", _sit(table, own, seat))
    elif sitter is None or sitter.computer:
        yield _move(words, table, "sit", _sit(table, own, seat))
    elif table.seat not in (seat, partner) and not unsure and _may_take(table, partner):
        yield _move(words, table, "partner", _sit(table, own, partner), name)
    elif table.seat not in (None, seat, partner) and table.carried is None and not _is_asked(table, seat):
        yield offer(words, "ask_partner", do.AskForPartner(seat, sitter.mark), name=name)
    if not table.manages or seat == table.seat:
        return
    if sitter is None:
        yield offer(words, "add_computer", do.AddComputer(seat))
    elif sitter.computer:
        yield offer(words, "remove_computer", do.Remove(seat, sitter.mark))
    else:
        yield confirmed(words, "remove", do.Remove(seat, sitter.mark), name=name)


def _move(words: Words, table: TableView, name: str, sit: do.Sit, partner: str = "") -> Offer:
    """In a game that goes on from a score, the other team has another score, so that is asked first."""
    move, own = offer(words, name, sit, name=partner), table.own
    ours, theirs = team_of(table.seat or 0), team_of(sit.seat or 0)
    if table.carried is None or own is None or own.unsure or table.carried[ours] == table.carried[theirs]:
        return move
    meaning = words.text("present.meaning.change_teams", old=table.carried[ours], new=table.carried[theirs])
    return replace(move, question=words.text("present.question.change_teams"), meaning=meaning)


def _sit(table: TableView, name: str, seat: Seat) -> do.Sit:
    sitter = table.seats[seat]
    return do.Sit(name, seat, sitter.mark if sitter else 0)


def _is_asked(table: TableView, seat: Seat) -> bool:
    return any(it.kind is VoteKind.PARTNER and it.seat == seat for it in table.votes)


def _may_take(table: TableView, seat: Seat) -> bool:
    sitter = table.seats[seat]
    return sitter is None or sitter.computer or (table.seat is not None and (table.manages or sitter.unsure))
