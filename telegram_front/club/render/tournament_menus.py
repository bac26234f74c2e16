"""The organiser's menus and questions for a tournament."""

import html
from collections.abc import Sequence

from telegram_front.club.render.tournament import heading, match_lines, names_in, plan
from telegram_front.club.wording import menu, say
from telegram_front.render.words import ChatWords, escape, lines, listed, paragraphs
from telegram_front.transport import Content
from tichu_core.club import commands as do
from tichu_core.club import results
from tichu_core.club.directing import can_reinstate
from tichu_core.club.matches import Match
from tichu_core.club.sheets.sheet import Cards
from tichu_core.club.tournament import Tournament
from tichu_core.club.tournament_results import enter
from tichu_core.present.club import tournament as present
from tichu_core.present.club.events import name_of, told_apart
from tichu_core.present.club.offers import Offer, joined, offer, yes_or_no
from tichu_core.rules.refusal import Refusal
from tichu_core.text import Said


def line(words: ChatWords, it: Tournament, match: Match) -> Said:
    """With its tournament's name, since a chat may run several."""
    drawn = match_lines(words, it, match, names_in(it), set(dict(match.came)))
    return listed([it.name and f"<b>{escape(it.name)}</b>", drawn])


def main(words: ChatWords, it: Tournament) -> Content:
    text = lines(
        heading(words, it),
        words.say("sheet.event.menu" if it.real else "club.tournament.menu") if it.round else plan(words, it),
    )
    follow = say(words, "tournament.follow", code=it.id) if it.options.watchers and not it.over else ""
    return menu(paragraphs(text, follow), present.to_organise(words.plain, it))


def match(words: ChatWords, it: Tournament, match: Match) -> Content:
    stuck = match in it.undecided and match.came and not (match.playing or match.deadline)
    text = paragraphs(
        line(words, it, match),
        say(words, "result.stuck") if stuck else "",
        ""
        if it.cards is Cards.CHAMPIONSHIP or it.deals_each
        else say(words, "result.how", number=_typed(it, match)),
    )
    return menu(text, present.at_match(words.plain, it, match))


def entrants(words: ChatWords, it: Tournament) -> Content:
    return menu(say(words, "tournament.who_withdraws"), present.to_withdraw(words.plain, it, names_in(it, 9)))


def withdrawal(words: ChatWords, it: Tournament, entrant: int, done: bool, asker: int | None) -> Content:
    names = joined(it.entrants[entrant], names_in(it))
    if done:
        back = (
            [offer(words.plain, "undo", do.Reinstate(it.id, entrant))] if can_reinstate(it, entrant) else []
        )
        return menu(lines(heading(words, it), say(words, "tournament.withdrawn", names=names)), [back])
    offers = yes_or_no(words.plain, "yes_withdraw", do.Withdraw(it.id, entrant, sure=True))
    return menu(lines(heading(words, it), say(words, "tournament.withdraw", names=names)), offers, asker)


def end_question(words: ChatWords, it: Tournament) -> Content:
    offers = yes_or_no(words.plain, "end_tournament", do.End(it.id, sure=True))
    return menu(lines(heading(words, it), say(words, "tournament.end")), offers)


def corrected(it: Tournament, match: Match, words: ChatWords) -> Content:
    return Content(
        paragraphs(
            heading(words, it),
            say(words, "result.corrected", match=match_lines(words, it, match, names_in(it))),
        )
    )


def typed_result(
    words: ChatWords, entries: Sequence[tuple[Tournament, do.Enter]], saved: bool, old: Sequence[str]
) -> Content:
    """`old` are the tournaments whose game an earlier version has counted."""
    (it, entry), *others = entries
    if saved:
        return entered(words, it, it.match(entry.number))
    if not others:
        question = say(words, "result.ask", match=_as_entered(words, it, entry))
        text = paragraphs(question, *_warnings(words, it, entry, old))
        return menu(text, yes_or_no(words.plain, "yes_enter", entry))
    shown = told_apart(words.plain, [it for it, _ in entries])
    entries = [(it, entry) for it, (_, entry) in zip(shown, entries, strict=True)]
    each = [part for it, entry in entries for part in _as_one_of_several(words, it, entry, old)]
    choices = [Offer("which", name_of(words.plain, it), entry) for it, entry in entries]
    return menu(paragraphs(say(words, "result.which"), *each), [choices, [offer(words.plain, "cancel")]])


def _as_one_of_several(words: ChatWords, it: Tournament, entry: do.Enter, old: Sequence[str]) -> list[str]:
    title = "" if it.name else heading(words, it)
    try:
        return [lines(title, _as_entered(words, it, entry)), *_warnings(words, it, entry, old)]
    except Refusal as refusal:
        return [lines(heading(words, it), words.refusal(refusal))]


def _warnings(words: ChatWords, it: Tournament, entry: do.Enter, old: Sequence[str]) -> list[str]:
    match, doubt = it.match(entry.number), results.doubt(entry.score, it.options)
    replaced = match_lines(words, it, match, names_in(it))
    return [
        say(words, f"doubt.{doubt}") if doubt else "",
        say(words, "result.replaces", match=replaced) if match.result else "",
        say(words, "result.closes") if it.is_under_way(match) else "",
        say(words, "result.old") if it.id in old else "",
    ]


def offline_result(it: Tournament, entry: do.Enter, words: ChatWords) -> Content:
    text = say(words, "result.offline", match=_as_entered(words, it, entry))
    return menu(text, yes_or_no(words.plain, "yes_enter", entry))


def entered(words: ChatWords, it: Tournament, match: Match) -> Content:
    text = say(words, "result.entered", match=line(words, it, match))
    return menu(text, [present.undo(words.plain, it, match)])


def _typed(it: Tournament, match: Match) -> Said:
    """To be copied, so with none of the joiners that keep a name from becoming a link."""
    return Said(html.escape(f"{it.name} {match.number}".strip(), quote=False))


def _as_entered(words: ChatWords, it: Tournament, entry: do.Enter) -> Said:
    after = enter(it, entry.number, entry.score)
    return line(words, after, after.match(entry.number))
