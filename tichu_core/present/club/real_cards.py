"""What a night or a tournament with real cards shows and offers."""

from tichu_core.club import commands as do
from tichu_core.club import real_cards
from tichu_core.club.outcomes import Event
from tichu_core.club.sheets.commands import Sheets, Show
from tichu_core.club.sheets.rounds import written
from tichu_core.club.sheets.sheet import Cards, Sheet
from tichu_core.present.club.offers import Offer, Offers, offer
from tichu_core.present.club.sheet import goal
from tichu_core.present.club.sheet_names import team_names
from tichu_core.table.options import Options
from tichu_core.text import Words

LISTED = 12  # sheets on a page
_MOST_TABLES = 32  # that get a button


def about(words: Words, it: Event, options: Options) -> list[str]:
    """Its rules, in place of the options of tables at which the bot deals."""
    sheet = real_cards.blank(it, options)
    rated = "club.unrated.short" if sheet.options.too_short_to_rate else "sheet.event.rated"
    lines = [f"{words.text('sheet.cards.real')} · {goal(words, sheet)}"]
    return [*lines, *([words.text("sheet.event.victory")] if sheet.championship else []), words.text(rated)]


def choices(words: Words, it: Event) -> list[Offer]:
    return [
        Offer("cards", words.text(f"sheet.cards.{each}"), do.SetCards(it.id, each), chosen=each is it.cards)
        for each in Cards
    ]


def tables(words: Words, it: Event) -> Offers:
    """A button for each sheet that is in use, and one for all the others."""
    in_use = sorted((each for each in it.sheets if not each.finished), key=lambda each: each.table)
    label = words.text("sheet.button.all")
    return [
        [
            Offer(
                "table", f"📝 {words.text('club.night.table', number=each.table)}", Show(each.id, anew=True)
            )
            for each in in_use[:_MOST_TABLES]
        ],
        [Offer("all", label, Sheets(it.id, anew=True))] if len(in_use) < len(it.sheets) else [],
    ]


def state(words: Words, it: Sheet) -> str:
    """Of one that is in use."""
    return words.text(f"sheet.event.{'unreported' if it.played_out and it.stage == 'open' else it.stage}")


def listing(words: Words, it: Event, page: int) -> tuple[list[str], Offers]:
    """The latest first."""
    shown, lines = it.sheets[::-1][page * LISTED :][:LISTED], []
    for each in shown:
        score = written(each.victory if each.championship else each.totals)
        mark = "✅" if each.counts else "✖️" if each.finished else "⏳"
        lines.append(f"{each.number}. {mark} {' – '.join(team_names(words, each))} · {score}")
    turns = [("newer", page - 1)] * bool(page) + [("older", page + 1)] * (
        len(it.sheets) > (page + 1) * LISTED
    )
    return lines, [
        [Offer("match", str(each.number), Show(each.id, anew=True)) for each in shown],
        [offer(words, name, Sheets(it.id, to)) for name, to in turns],
    ]
