"""What a score sheet asks and offers, page by page."""

from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from tichu_core.club.sheets import commands as do
from tichu_core.club.sheets import rounds
from tichu_core.club.sheets.rounds import CARD_POINTS, written
from tichu_core.club.sheets.sheet import Sheet, Stage
from tichu_core.club.sheets.step import Doubt, Page, needs_admin_to_confirm, stakes_of
from tichu_core.present.club.offers import Offer, Offers
from tichu_core.present.club.sheet_names import MARKS, call_name, given_names, seat_names, team_names
from tichu_core.rules.game import TARGETS
from tichu_core.rules.seats import SEATS, team_of, with_seat
from tichu_core.text import Words

_Asked: TypeAlias = tuple[str, Offers]
_POINTS = (CARD_POINTS[:5], CARD_POINTS[5:-5], CARD_POINTS[-5:])  # below 0, the usual ones, and above 100


class Viewer(Struct, frozen=True):
    """One person or, with none, a whole chat, which is offered what any of its members could do."""

    person: str = ""
    organiser: bool = False

    @property
    def directs(self) -> bool:
        return self.organiser or not self.person


def asked(words: Words, it: Sheet, viewer: Viewer, page: Page) -> _Asked:
    """A page that was drawn for an earlier state of the sheet gives way to the sheet itself."""
    match page if getattr(page, "edits", it.edits) == it.edits else None:
        case do.Show(page="correct"):
            question, offers = _correcting(words, it)
        case do.Show(page="more"):
            question, offers = _more(words, it, viewer)
        case do.Ask() as command:
            question, offers = _card_points(words, it, command)
        case do.Score() as command:
            question, offers = _who_was_first(words, it, command)
        case Doubt() as doubt:
            question, offers = _doubt(words, it, doubt)
        case do.Remove(number=number) as command:
            question = words.text("sheet.ask.remove", number=number)
            offers = [[_offer(words, "remove", replace(command, sure=True), number=number)]]
        case do.Judge(verb=verb) as command:
            question, offers = (
                words.text(f"sheet.ask.{verb}"),
                [[_offer(words, verb, replace(command, sure=True))]],
            )
        case do.CallOff() as command:
            question, offers = _calling_off(words, it, command)
        case _:
            return _at_rest(words, it, viewer)
    return question, [*offers, [Offer("back", words.text("club.button.back"), do.Show(it.id))]]


def example(words: Words, it: Sheet, page: Page) -> str:
    match page:
        case do.Show(page="correct"):
            return f"/round {len(it.rounds)}: 35 65"
        case do.Show(page="more") if not it.table:
            return words.text("sheet.typed.names")
        case None | do.Show(page="sheet") if not (it.rounds or it.finished):
            return "/round 35 65"
    return ""


def _at_rest(words: Words, it: Sheet, viewer: Viewer) -> _Asked:
    if it.stage is Stage.CLOSED:
        return "", []
    number, hint = len(it.rounds) + 1, ""
    if not (it.played_out or it.counts):
        label = "➕ " + words.text("present.score.round", round=number)
        first = [Offer("add", label, do.Ask(it.id, it.edits, number), urged=True)]
        hint = "" if it.rounds else words.text("sheet.ask.first_round", mark=MARKS[0])
    elif it.table:
        first = [
            _offer(words, verb, do.Judge(it.id, it.edits, verb), verb != "dispute")
            for verb in _verbs(it, viewer)
        ]
    else:
        first = [_offer(words, "new", do.NewSheet(it.id), urged=True)]
    waits = it.table and it.played_out and not it.counts and viewer.directs
    correctable = it.rounds and (viewer.directs or not it.counts)
    return hint, [
        first,
        [_offer(words, "settle", do.Judge(it.id, it.edits, "settle"))] if waits else [],
        [] if viewer.person or it.table or it.finished else _joining(words, it),
        [
            *([_offer(words, "correct", do.Show(it.id, "correct"))] if correctable else []),
            _offer(words, "more", do.Show(it.id, "more"))
            if not it.table or viewer.directs
            else _offer(words, "chart", do.Show(it.id, "chart")),
        ]
        if it.rounds or not it.table or viewer.directs
        else [],
    ]


def _verbs(it: Sheet, viewer: Viewer) -> list[do.Verb]:
    seat = it.seat_of(viewer.person)
    if viewer.person and seat is None:
        return []
    if needs_admin_to_confirm(it):
        return []
    if it.stage is Stage.REPORTED and (seat is None or team_of(seat) != it.reporter):
        return ["confirm", "dispute"]
    return ["report"] if it.stage is Stage.OPEN else []


def _joining(words: Words, it: Sheet) -> list[Offer]:
    """One for each name that nobody has claimed, and one for each team that has a seat with no name."""
    names, found = given_names(it), dict[str, Offer]()
    for seat in (each for each in (0, 2, 1, 3) if not it.players[each].person):
        key = "i_am" if names[seat] else "i_play"
        label = words.text(f"sheet.button.{key}", name=names[seat], mark=MARKS[team_of(seat)])
        found.setdefault(label, Offer("join", label, do.Join(it.id, seat)))
    return list(found.values())


def _card_points(words: Words, it: Sheet, command: do.Ask) -> _Asked:
    names, teams, calls = seat_names(words, it), team_names(words, it), command.calls
    kinds = len(rounds.stakes(it.championship))

    def score(cards: int, double: int | None = None) -> do.Score:
        return do.Score(it.id, command.edits, command.number, calls, cards, double)

    def caller(seat: int) -> Offer:
        label = f"{MARKS[team_of(seat)]} {names[seat]}"
        if calls[seat]:
            label = words.text(
                "present.score.call", name=names[seat], call=call_name(words, 100 * calls[seat])
            )
        after = replace(command, calls=with_seat(calls, seat, (calls[seat] + 1) % kinds))
        return Offer("caller", label, after, chosen=bool(calls[seat]))

    double = words.text("present.score.double_victory")
    removal = _offer(words, "remove", do.Remove(it.id, it.edits, command.number), number=command.number)
    question = words.text("sheet.ask.cards", number=command.number, team=f"{MARKS[0]}\u00a0{teams[0]}")
    how = words.text("sheet.ask.tichu" if it.championship else "sheet.ask.calls")
    return f"{question}\n{how}", [
        [caller(seat) for seat in SEATS],
        *([Offer("cards", str(cards).replace("-", "−"), score(cards)) for cards in each] for each in _POINTS),
        [Offer("double", f"{MARKS[team]} {double}", score(0, team)) for team in (0, 1)],
        [removal] if command.number <= len(it.rounds) and (it.rounds[1:] or not it.counts) else [],
    ]


def _who_was_first(words: Words, it: Sheet, command: do.Score) -> _Asked:
    names = seat_names(words, it)
    return words.text("sheet.ask.first"), [
        [
            _offer(words, "someone_else", replace(command, first=-1))
            if seat is None
            else Offer("first", f"{MARKS[team_of(seat)]} {names[seat]}", replace(command, first=seat))
            for seat in rounds.possible_makers(stakes_of(command.calls), command.double)
        ]
    ]


def _doubt(words: Words, it: Sheet, doubt: Doubt) -> _Asked:
    offers = []
    for each in doubt.readings:
        how = words.text("present.score.cards" if each.double is None else "present.score.double_victory")
        how = how if each.double is None else f"{MARKS[each.double]} {how}"
        parts = [words.text("sheet.button.again", number=doubt.number)] if doubt.kind == "again" else []
        parts += [f"{how} ({written(each.victory)})"] if doubt.readings[1:] else []
        command = do.Write(it.id, it.edits, doubt.number, each.score, each.double)
        offers.append(Offer("which", " · ".join(parts), command))
    return words.text(f"sheet.ask.{doubt.kind}", score=written(doubt.readings[0].score)), [offers]


def _correcting(words: Words, it: Sheet) -> _Asked:
    offers = []
    for number, each in enumerate(it.rounds, 1):
        a, b, c, d = (stake // 100 for stake in each.calls)
        offers.append(
            Offer("round", f"{number}. {written(each.score)}", do.Ask(it.id, it.edits, number, (a, b, c, d)))
        )
    return words.text("sheet.ask.correct"), [offers]


def _more(words: Words, it: Sheet, viewer: Viewer) -> _Asked:
    chart = [_offer(words, "chart", do.Show(it.id, "chart"))] if it.rounds else []
    if it.table:
        tools = [_offer(words, "reopen", do.Judge(it.id, it.edits, "reopen"))]
        if not it.counts:
            tools = [_offer(words, "settle", do.Judge(it.id, it.edits, "settle"))] if it.can_count else []
            tools.append(_offer(words, "call_off", do.CallOff(it.id, it.edits)))
        return "", [chart, *([each] for each in tools if viewer.directs and it.stage is not Stage.CLOSED)]
    begun, present = it.rounds or it.resumed, 0 if it.championship else it.options.target
    targets = [
        Offer("target", words.number(each), do.SetGoal(it.id, each), chosen=each == present)
        for each in TARGETS
    ]
    championship = Offer(
        "championship", words.text("sheet.championship"), do.SetGoal(it.id, 0), chosen=not present
    )
    return words.text("sheet.ask.names"), [
        [] if begun and it.championship else targets,
        [] if begun else [championship],
        [*chart, _offer(words, "new", do.NewSheet(it.id))],
    ]


def _calling_off(words: Words, it: Sheet, command: do.CallOff) -> _Asked:
    names, absent = seat_names(words, it), command.absent
    seats = [
        Offer(
            "caller",
            names[seat],
            replace(command, absent=absent ^ 1 << seat),
            chosen=bool(absent >> seat & 1),
        )
        for seat in SEATS
    ]
    return words.text("sheet.ask.call_off"), [seats, [_offer(words, "call_off", replace(command, sure=True))]]


def _offer(words: Words, name: str, command: do.OnSheet, /, urged: bool = False, **facts: object) -> Offer:
    return Offer(name, words.text(f"sheet.button.{name}", **facts), command, urged)
