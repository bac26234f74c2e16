"""What a tournament shows and offers: to its players, and to its organiser."""

from tichu_core.club import commands as do
from tichu_core.club import signups
from tichu_core.club.appointments import EXTENSIONS
from tichu_core.club.matches import How, Match
from tichu_core.club.seating import Team
from tichu_core.club.sheets.commands import Show
from tichu_core.club.sheets.sheet import Cards
from tichu_core.club.tournament import MOST_ROUNDS, Format, Schedule, Tournament, rounds_for
from tichu_core.present.club import duplicate, real_cards
from tichu_core.present.club.director import tools
from tichu_core.present.club.offers import Names, Offer, Offers, joined, offer, signing_up
from tichu_core.text import Words

_ROUNDS = (2, 3, 4, 5, 6, 8, 10, MOST_ROUNDS)
_MOST_MATCHES = 90  # that get a button
_ANY_LENGTH = (Format.SWISS, Format.CHANGING_PARTNERS)


def planned_rounds(it: Tournament) -> int:
    """During the sign-up; 0 while too few have come to tell."""
    people = len(signups.members(it.signups))
    if it.format in _ANY_LENGTH and it.rounds:
        return it.rounds
    return rounds_for(it.format, people if it.individual else people // 2) if people >= 4 else 0


def winners(it: Tournament) -> list[Team]:
    """Of one that was stopped, those in the lead."""
    return [it.entrants[entrant] for entrant in it.leaders()]


def lacks_winner(it: Tournament) -> bool:
    """Whether it has run out with nobody who could win it, which is put to the organiser."""
    return it.over and not it.stopped and not it.leaders()


def is_calling(it: Tournament) -> bool:
    """Whether any match waits for its players."""
    return not it.real and any(not (each.playing or each.queued) for each in it.undecided)


def offers(words: Words, it: Tournament, names: Names) -> Offers:
    menu, next_round = do.Organise(it.id, anew=True), do.NextRound(it.id, it.round)
    rounds = offer(
        words, "bracket" if it.format is Format.KNOCKOUT else "rounds", do.Rounds(it.id, anew=True)
    )
    if it.over:
        return [
            [rounds, offer(words, "events", do.Events(anew=True))],
            *real_cards.tables(words, it),
            duplicate.to_deals(words, it),
            [offer(words, "manage_tournament", menu)] if lacks_winner(it) or tools(words, it) else [],
        ]
    if not it.round:
        organiser = [offer(words, "set_up", menu), offer(words, "start", next_round)]
        return [*signing_up(words, it.id, it.signups, names, not it.individual), organiser]
    return [
        [ready(words, it)] if is_calling(it) else [],
        [] if it.undecided else [offer(words, "next_round", next_round)],
        *real_cards.tables(words, it),
        [offer(words, "standings", do.Standings(it.id)), rounds],
        duplicate.to_deals(words, it),
        [offer(words, "reserve", do.Reserve(it.id)), offer(words, "withdraw", do.Withdraw(it.id))],
        [offer(words, "manage_tournament", menu)],
    ]


def ready(words: Words, it: Tournament) -> Offer:
    return offer(words, "ready", do.Ready(it.id), urged=True)


def to_organise(words: Words, it: Tournament) -> Offers:
    foot = [offer(words, "end_tournament", do.End(it.id)), offer(words, "done")]
    if not it.round:
        return [*_settings(words, it), *tools(words, it), foot]
    matches = [
        Offer("match", f"#{m.number}", do.ManageMatch(it.id, m.number)) for m in it.in_hand if m.number
    ][:_MOST_MATCHES]
    return [
        matches,
        [offer(words, "withdraw_entrant", do.Organise(it.id, "withdraw"))],
        *tools(words, it),
        foot,
    ]


def at_match(words: Words, it: Tournament, match: Match) -> Offers:
    waiting = match in it.undecided and not (match.playing or match.queued or it.real)
    return [
        [Offer("sheet", words.text("sheet.title"), Show(sheet.id, anew=True))]
        if (sheet := it.sheet_of(match))
        else [],
        [offer(words, "begin_anyway", _decision(it, match, "begin"))] if waiting else [],
        [offer(words, "no_show", _decision(it, match, "no_show"))] if waiting else [],
        [
            offer(words, f"extend_{seconds // 60}", do.Extend(it.id, match.number, match.edits, seconds))
            for seconds in (EXTENSIONS[it.schedule] if waiting else ())
        ],
        undo(words, it, match),
        [offer(words, "back", do.Organise(it.id))],
    ]


def undo(words: Words, it: Tournament, match: Match) -> list[Offer]:
    undoable = it.can_undo(match) and it.can_call_again(match)
    return [offer(words, "undo", _decision(it, match, "undo"))] if undoable else []


def to_withdraw(words: Words, it: Tournament, names: Names) -> Offers:
    choices = [
        Offer("individual" if it.individual else "pair", joined(team, names), do.Withdraw(it.id, entrant))
        for entrant, team in enumerate(it.entrants)
        if entrant not in it.withdrawn
    ]
    return [choices, [offer(words, "back", do.Organise(it.id))]]


def _settings(words: Words, it: Tournament) -> Offers:
    def choice(name: str, label: str, command: do.Command, present: object) -> Offer:
        return Offer(name, label, command, chosen=getattr(command, name) == present)

    say, id = words.text, it.id
    rounds = [
        [choice("rounds", say("club.button.rounds_by_size"), do.SetRounds(id, 0), it.rounds)],
        [choice("rounds", str(count), do.SetRounds(id, count), it.rounds) for count in _ROUNDS],
    ]
    return [
        real_cards.choices(words, it),
        [choice("format", say(f"club.format.{f}"), do.SetFormat(id, f), it.format) for f in Format],
        [
            choice("schedule", say(f"club.schedule.{s}"), do.SetSchedule(id, s), it.schedule)
            for s in Schedule
            if not it.real
        ],
        duplicate.switch(words, it),
        *(rounds if it.format in _ANY_LENGTH else []),
        [] if it.cards is Cards.CHAMPIONSHIP else [offer(words, "options", do.ShowOptions("tournament", id))],
    ]


def _decision(it: Tournament, match: Match, how: do.Decision) -> do.Decide:
    return do.Decide(it.id, match.number, match.edits, how)


def match_note(words: Words, it: Tournament, match: Match) -> str:
    """What stands beside a match's number. Only in duplicate does a voided game stay its result."""
    if match.sealed:
        return words.text("duplicate.finished")
    if match.voided and it.deals_each:
        return words.text("club.history.voided")
    return "" if (state := match_state(it, match)) == How.PLAYED else words.text(f"club.match.{state}")


def match_state(it: Tournament, match: Match) -> str:
    """A key of the catalogue's `match` section, or `played`."""
    if match.result:
        return match.result.how
    return "unplayed" if it.over else "playing" if match.playing else "queued" if match.queued else "waiting"
