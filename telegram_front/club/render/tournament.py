"""A tournament's message in its group, and the call that each player gets."""

from collections.abc import Set

from telegram_front.club.render import real_cards
from telegram_front.club.wording import distinct_names, menu, options_text, say, signups_text
from telegram_front.render.scene import TEAM_MARKS
from telegram_front.render.words import ChatWords, escape, lines, listed, paragraphs
from telegram_front.transport import Content
from tichu_core.club import signups
from tichu_core.club.appointments import is_agreed
from tichu_core.club.calendar import Calendar
from tichu_core.club.championship import FREE_SCORE, FREE_VICTORY
from tichu_core.club.commands import NewTournament
from tichu_core.club.matches import How, Match
from tichu_core.club.sheets.sheet import Cards
from tichu_core.club.tournament import NO_SHOW_AFTER, Schedule, Tournament
from tichu_core.present.club import duplicate
from tichu_core.present.club import tournament as present
from tichu_core.present.club.appointments import to_agree
from tichu_core.present.club.dates import moment
from tichu_core.present.club.events import name_of, round_name
from tichu_core.present.club.offers import joined, offer
from tichu_core.table.pace import DAY
from tichu_core.text import Said

_ON_A_PHONE = 3  # matches, above which the heading is out of sight and so is repeated
_MOST_IN_FULL = 20  # matches with real cards that fit a message with their players' longer names
_MOST_SHOWN = 32  # matches, which is a whole round of the largest field


def names_in(it: Tournament, cells: int = 12) -> dict[str, str]:
    return distinct_names(
        [
            *(one for team in it.entrants for one in team),
            *signups.members(it.signups),
            *(one.member for one in it.formers),
        ],
        cells,
    )


def tournament(words: ChatWords, it: Tournament, now: float) -> Content:
    if not it.round:
        return Content(say(words, "tournament.cancelled")) if it.stopped else _sign_up(words, it)
    names = names_in(it)
    shown = sorted((each for each in it.in_hand if each.number), key=lambda each: each.queued)
    matches = [match_lines(words, it, each, names, it.ready(each, now)) for each in shown[:_MOST_SHOWN]]
    byes = ", ".join(joined(it.team(each, 0), names) for each in it.current if not each.number)
    left_out = "" if it.over else signups_text(it.signups, names)
    text = paragraphs(
        heading(words, it),
        *matches,
        lines(
            byes and byes_line(words, it, byes),
            left_out and say(words, "tournament.left_out", names=left_out),
        ),
        lines(heading(words, it) if matches[_ON_A_PHONE:] else "", _prompt(words, it, names)),
    )
    return menu(text, present.offers(words.plain, it, names))


def summary(it: Tournament, offer_another: bool, words: ChatWords) -> Content:
    """For one that is over, or that is on somewhere else."""
    names = names_in(it)
    text = paragraphs(
        heading(words, it),
        _prompt(words, it, names) if it.over else "",
        say(words, "events.another") if offer_another else "",
    )
    offers = present.offers(words.plain, it, names) if it.over and it.round else []
    another = [offer(words.plain, "new_tournament", NewTournament())] if offer_another else []
    return menu(text, [*offers, another])


def for_followers(it: Tournament, words: ChatWords) -> Content:
    """With nothing to tap, and nothing that is meant for its players or its organiser."""
    names = names_in(it)
    matches = [match_lines(words, it, each, names) for each in it.current if each.number][:_MOST_SHOWN]
    ending = say(words, "events.no_winner") if present.lacks_winner(it) else _prompt(words, it, names)
    return Content(
        paragraphs(lines(escape(it.title), heading(words, it)), *matches, ending if it.over else "")
    )


def heading(words: ChatWords, it: Tournament) -> Said:
    return listed(
        [
            f"🏆 <b>{escape(name_of(words.plain, it))}</b>",
            say(words, f"format.{it.format}") if it.name and not it.round else "",
            round_name(words.plain, it, it.round) if it.round else "",
        ]
    )


def plan(words: ChatWords, it: Tournament) -> str:
    rounds = present.planned_rounds(it)
    parts = [
        "" if it.real else say(words, f"schedule.{it.schedule}"),
        say(words, "tournament.rounds", rounds=rounds) if rounds else "",
    ]
    rules = real_cards.about(words, it, it.options) if it.real else options_text(words, it.options)
    if it.deals_each:
        rules = lines(escape(duplicate.about(words.plain, it)), say(words, "unrated.duplicate"))
    return lines(say(words, f"about.{it.format}"), listed(parts), rules)


def byes_line(words: ChatWords, it: Tournament, names: str) -> str:
    if it.cards is Cards.CHAMPIONSHIP:
        return words.say("sheet.event.byes", names=names, victory=FREE_VICTORY, score=FREE_SCORE)
    return say(words, "tournament.byes", names=names)


def match_lines(
    words: ChatWords, it: Tournament, match: Match, names: dict[str, str], ready: Set[str] = frozenset()
) -> Said:
    title, sheet = say(words, "tournament.match", number=match.number), it.sheet_of(match)
    crowded = it.real and len(it.in_hand) > _MOST_IN_FULL
    names = names_in(it, 6) if crowded else names
    if sheet and not sheet.finished and match.result is None:
        teams = [joined(it.team(match, team), names) for team in (0, 1)]
        number = "" if crowded else say(words, "tournament.table", number=match.number)
        return real_cards.table(words, sheet, number, teams)
    result, waiting = match.result, match.result is None and not match.playing
    teams, victory = [], result.victory if result and it.cards is Cards.CHAMPIONSHIP else None
    points = duplicate.of_match(words.plain, it, match)
    for team in (0, 1):
        marked = names | {person: f"{names[person]} ✓" for person in ready if waiting}
        won = result is not None and set(match.sides[team]) <= set(result.winners)
        score = (
            real_cards.points(words, result.score, victory, team)
            if result and result.how is not How.WALKOVER
            else ""
        )
        if it.deals_each:
            score = f"{points[team]}  " if points else ""
        teams.append(
            f"{'🏆' if won else TEAM_MARKS[team]} {score}{escape(joined(it.team(match, team), marked))}"
        )
    return Said(lines(listed([title, escape(present.match_note(words.plain, it, match))]), *teams))


def call(
    person: str,
    it: Tournament,
    match: Match,
    ready: Set[str],
    calendar: Calendar,
    deadline: float | None,
    words: ChatWords,
) -> Content:
    date = moment(words.plain, calendar, deadline) if deadline else ""
    due = say(words, "tournament.reminder" if match.reminded else "tournament.deadline", date=date)
    text = paragraphs(
        heading(words, it),
        match_lines(words, it, match, names_in(it), ready),
        escape(duplicate.about(words.plain, it)) if it.round == 1 else "",
        say(words, "tournament.turned_up") if ready else "",
        "" if ready or match.reminded or match.appointment else _how_to_begin(words, it),
        _appointment(words, it, match, calendar),
        due if deadline else "",
    )
    return menu(text, [to_agree(words.plain, it, match, person), [present.ready(words.plain, it)]])


def _appointment(words: ChatWords, it: Tournament, match: Match, calendar: Calendar) -> str:
    if (when := match.appointment) is None:
        return ""
    key, names = "soon" if when.rung else "agreed" if is_agreed(it, match) else "proposed", names_in(it)
    willing = ", ".join(names[person] for person in when.yes if person in names)
    return say(words, f"appointment.{key}", date=moment(words.plain, calendar, when.at), names=willing)


def _sign_up(words: ChatWords, it: Tournament) -> Content:
    people = signups.members(it.signups)
    entered = say(words, "signed_up", count=len(people), names=signups_text(it.signups, names_in(it)))
    text = paragraphs(
        lines(heading(words, it), plan(words, it)),
        entered if people else say(words, "nobody_yet"),
        words.say("sheet.event.guest") if it.real else "",
    )
    return menu(text, present.offers(words.plain, it, names_in(it)))


def _prompt(words: ChatWords, it: Tournament, names: dict[str, str]) -> str:
    if it.over:
        best = [joined(team, names) for team in present.winners(it)]
        if not best:
            return say(words, "tournament.stopped_open" if it.stopped else "tournament.no_winner")
        return say(words, "tournament.stopped" if it.stopped else "tournament.won", names=", ".join(best[:4]))
    if not it.undecided:
        return say(words, "tournament.round_over")
    if it.real:
        return words.say("sheet.event.how")
    return _how_to_begin(words, it) if present.is_calling(it) else ""


def _how_to_begin(words: ChatWords, it: Tournament) -> str:
    wait = NO_SHOW_AFTER[it.schedule]
    return say(
        words, f"tournament.call_{it.schedule}", n=wait // (60 if it.schedule is Schedule.EVENING else DAY)
    )
