"""The organiser's menus and questions for a tournament."""

from telegram_front.club.render.tournament import heading, match_lines, names_in, plan
from telegram_front.club.wording import menu, say
from telegram_front.render.words import ChatWords, lines, paragraphs
from telegram_front.transport import Content
from tichu_core.club import commands as do
from tichu_core.club import results
from tichu_core.club.matches import Match
from tichu_core.club.tournament import Tournament, enter
from tichu_core.present.club import tournament as present
from tichu_core.present.club.offers import joined, yes_or_no
from tichu_core.text import Said


def line(words: ChatWords, it: Tournament, match: Match) -> Said:
    return match_lines(words, it, match, names_in(it), set(dict(match.came)))


def main(words: ChatWords, it: Tournament) -> Content:
    text = lines(heading(words, it), say(words, "tournament.menu") if it.round else plan(words, it))
    return menu(text, present.to_organise(words.plain, it))


def match(words: ChatWords, it: Tournament, match: Match) -> Content:
    stuck = match in it.undecided and match.came and not (match.playing or match.deadline)
    text = paragraphs(
        line(words, it, match),
        say(words, "result.stuck") if stuck else "",
        say(words, "result.how", number=match.number),
    )
    return menu(text, present.at_match(words.plain, it, match))


def entrants(words: ChatWords, it: Tournament) -> Content:
    return menu(say(words, "tournament.who_withdraws"), present.to_withdraw(words.plain, it, names_in(it, 9)))


def withdrawal(words: ChatWords, it: Tournament, entrant: int, done: bool, asker: int | None) -> Content:
    names = joined(it.entrants[entrant], names_in(it))
    if done:
        return Content(say(words, "tournament.withdrawn", names=names))
    offers = yes_or_no(words.plain, "yes_withdraw", do.Withdraw(it.id, entrant, sure=True))
    return menu(say(words, "tournament.withdraw", names=names), offers, asker)


def end_question(words: ChatWords, it: Tournament) -> Content:
    offers = yes_or_no(words.plain, "end_tournament", do.End(it.id, sure=True))
    return menu(say(words, "tournament.end"), offers)


def replace_question(words: ChatWords, it: Tournament) -> Content:
    return menu(say(words, "tournament.replace"), yes_or_no(words.plain, "new_tournament", do.Replace(it.id)))


def corrected(it: Tournament, match: Match, words: ChatWords) -> Content:
    return Content(
        paragraphs(heading(words, it), say(words, "result.corrected", match=line(words, it, match)))
    )


def typed_result(words: ChatWords, it: Tournament, entry: do.Enter, saved: bool) -> Content:
    match, doubt = it.match(entry.number), results.doubt(entry.score, it.options)
    if saved:
        return entered(words, it, match)
    text = paragraphs(
        say(words, "result.ask", match=_as_entered(words, it, entry)),
        say(words, f"doubt.{doubt}") if doubt else "",
        say(words, "result.replaces", match=line(words, it, match)) if match.result else "",
        say(words, "result.closes") if match.playing else "",
    )
    return menu(text, yes_or_no(words.plain, "yes_enter", entry))


def offline_result(it: Tournament, entry: do.Enter, words: ChatWords) -> Content:
    text = say(words, "result.offline", match=_as_entered(words, it, entry))
    return menu(text, yes_or_no(words.plain, "yes_enter", entry))


def entered(words: ChatWords, it: Tournament, match: Match) -> Content:
    text = say(words, "result.entered", match=line(words, it, match))
    return menu(text, [present.undo(words.plain, it, match)])


def _as_entered(words: ChatWords, it: Tournament, entry: do.Enter) -> Said:
    after = enter(it, entry.number, entry.score)
    return line(words, after, after.match(entry.number))
