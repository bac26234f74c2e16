"""A finished round with all four hands: the deal, and then one trick at a time."""

from collections.abc import Sequence

from msgspec.structs import replace

from telegram_front.buttons import actions
from telegram_front.render import cards
from telegram_front.render.bare_table import bare_table
from telegram_front.render.buttons import Buttons, keyboard, short_names
from telegram_front.render.ending import score_parts
from telegram_front.render.scene import TEAM_MARKS
from telegram_front.render.story import gifts_text, trick_text
from telegram_front.render.words import ChatWords, escape, lines, listed, paragraphs
from telegram_front.transport import Content
from tichu_core import present
from tichu_core.coach.retry import trick_places
from tichu_core.records.writing import RoundRecord
from tichu_core.rules.game import Game, Rules
from tichu_core.rules.seats import SEATS
from tichu_core.rules.view import view


def replay_page(
    words: ChatWords, id: str, rounds: Sequence[RoundRecord], names: Sequence[str], at: actions.Replay
) -> Content:
    """Step 1 is the deal. Each later one shows the hands before a trick, and that trick."""
    round_ = rounds[at.round - 1].round
    table = bare_table(id, names, view(Game(Rules(), round_, (round_.tally,)), None))
    story, names = present.story(words.plain, table), short_names(words.names(table), 16)
    last = len(story.tricks) + 1
    step = min(max(at.step, 1), last)
    hands, notes = list(round_.deal.hands), [""] * len(SEATS)
    if step == 1:
        where, happened = words.line("replay.deal"), lines(*map(escape, story.calls))
        notes = [gifts_text(names, story.gifts, seat) for seat in SEATS]
    else:
        for gift in story.gifts:
            hands[gift.giver] &= ~(1 << gift.card)
            hands[gift.taker] |= 1 << gift.card
        for move in (it for trick in story.tricks[: step - 2] for it in trick.steps):
            hands[move.seat] &= ~(move.play.cards if move.play else 0)
        where = words.line("replay.trick", number=step - 1, tricks=last - 1)
        happened = f"<blockquote>{trick_text(words, names, story.tricks[step - 2])}</blockquote>"
    calls = {it.seat: f"📣\u00a0{it.text}" for it in present.call_results(words.plain, round_.calls, ())}
    seats = (
        lines(
            listed([f"{TEAM_MARKS[it % 2]} {escape(names[it])}", calls.get(it, "")]),
            cards.hand(hands[it]),
            notes[it],
        )
        for it in SEATS
    )
    text = paragraphs(
        words.line("replay.heading", round=at.round, rounds=len(rounds), step=where),
        *seats,
        happened,
        score_parts(present.score_sheet(words.plain, table).rounds[0]) if step == last else "",
    )
    button = Buttons(words, id)
    # Every button keeps its place, so that a thumb can step on without looking.
    onward = (at.round + 1, 1) if step == last and at.round < len(rounds) else (at.round, min(step + 1, last))
    targets = {
        "⏮": (max(at.round - (step == 1), 1), 1),
        "◀️": (at.round, max(step - 1, 1)),
        "▶️": onward,
        "⏭": (at.round + 1, 1) if at.round < len(rounds) else (at.round, last),
    }
    steps = [button.plain(sign, replace(at, round=to[0], step=to[1])) for sign, to in targets.items()]
    page = button("replay_page", actions.ReplayPage(at.game, at.proof))
    place = 0 if step == 1 else trick_places(round_)[step - 2]
    label = words.plain.say(f"practice.offer.{'from_here' if place else 'deal_again'}")
    retry = button.plain(label, actions.Retry(at.game, at.round, at.proof, place))
    return Content(text, keyboard([[page], [retry], steps]))
