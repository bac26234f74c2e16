"""The public state of a game, as panels and boards both show it."""

import time
from collections.abc import Sequence

from telegram_front.render import cards
from telegram_front.render.buttons import short_names
from telegram_front.render.words import ChatWords, escape, lines, listed, paragraphs
from tichu_core import present
from tichu_core.rules.choices import Move, Pass, Play
from tichu_core.rules.round import Stage
from tichu_core.rules.seats import SEATS, Seat, others, partner_of, team_of
from tichu_core.rules.view import View
from tichu_core.table.events import Event
from tichu_core.table.options import Timer
from tichu_core.table.view import TableView
from tichu_core.text import Said

TEAM_MARKS = ("🔶", "🔷")
_MEDALS = "🥇🥈🥉"
_COMMENTS = 3


def above(upper: str, lower: str) -> str:
    """A quote brings its own margin."""
    return lines(upper, lower) if upper.endswith("</blockquote>") else paragraphs(upper, lower)


def deadline_line(words: ChatWords, table: TableView, now: float) -> str:
    """For a slow table. Telegram keeps the time left up to date; an older app shows the date."""
    if table.options.timer is not Timer.SLOW or not (
        table.seconds_left and table.game and table.game.waiting
    ):
        return ""
    at = int(now + table.seconds_left) // 60 * 60
    when = f'<tg-time unix="{at}" format="r">{time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(at))}</tg-time>'
    return words.line("scene.deadline", when=Said(when))


class Scene:
    def __init__(self, words: ChatWords, table: TableView) -> None:
        assert table.game is not None
        self.words, self.table = words, table
        self.game: View = table.game
        self.names = short_names(words.names(table), 16)
        self.prompt = present.prompt(words.plain, table)
        self.offers = present.actions(words.plain, table)
        self.ahead = present.ahead(words.plain, table)
        self._calls = {
            it.seat: it for it in present.call_results(words.plain, self.game.calls, self.game.out)
        }

    def score(self) -> str:
        game, sheet = self.game, present.score_sheet(self.words.plain, self.table)
        number = len(game.sheet) + (game.stage is not Stage.OVER)
        totals = f"{TEAM_MARKS[0]} <b>{game.totals[0]}</b> : <b>{game.totals[1]}</b> {TEAM_MARKS[1]}"
        return listed([self.words.say("present.score.round", round=number), totals, escape(sheet.goal)])

    def middle(self, news: Sequence[Event], gifts: str = "", moments: Sequence[str] = ()) -> str:
        """`news` is later than the `moments`."""
        events = (self.words.plain.event(it, self.words.names(self.table)) for it in news)
        told = [*dict.fromkeys([*moments, *events])][-_COMMENTS:]
        return paragraphs(
            self._seats(), lines(gifts, *(f"💬 <i>{escape(it)}</i>" for it in told), self._trick())
        )

    def before_a_lead(self) -> str:
        """`middle` at its shortest, with nothing of the last trick."""
        return lines(self._seats(), self._wish())

    def _seats(self) -> str:
        """In playing order, with the viewer last, next to their hand."""
        seat = self.game.seat
        return lines(*map(self._seat, SEATS if seat is None else (*others(seat), seat)))

    def _trick(self) -> str:
        game, words = self.game, self.words
        plays = [at for at, move in enumerate(game.trick) if isinstance(move.choice, Play)]
        passed = [move.seat for move in game.trick[max(plays, default=0) :] if move.choice == Pass()]
        last = present.last_trick(words.plain, self.table)
        text = lines(
            f"<i>{escape(last.ending)}</i>" if last else "",
            *(self._played(game.trick[at], top=at == plays[-1]) for at in plays),
            words.line("scene.passed", names=self._named(passed)) if passed else "",
        )
        return lines(text and f"<blockquote>{text}</blockquote>", self._wish())

    def _wish(self) -> str:
        return self.words.line("scene.wish", rank=self.game.wish) if self.game.wish else ""

    def awaited(self) -> str:
        """What the table is waiting for, in plain text."""
        sign = {"paused": "⏸", "offline": "⏸", "deserted": "💤", "last_chance": "💣"}.get(
            self.prompt.kind, "⏳"
        )
        return f"{sign} {self.prompt.text}"

    def gifts(self) -> str:
        game = self.game
        if game.seat is None:
            return ""
        return lines(
            *(
                f"{self.words.say(f'present.trick.{key}')}: {self._exchanged(three)}"
                for key, three in (("gave", game.gave), ("got", game.got))
                if three
            )
        )

    def _exchanged(self, three: Sequence[int]) -> Said:
        pairs = zip(others(self.game.seat or 0), three, strict=True)
        return listed(
            f"{escape(short_names(self.names, 8)[seat])}\u00a0<b>{cards.card(it)}</b>" for seat, it in pairs
        )

    def _named(self, seats: Sequence[Seat]) -> str:
        return ", ".join(self.names[seat] for seat in seats)

    def _seat(self, seat: Seat) -> str:
        game, words, sitter = self.game, self.words, self.table.seats[seat]
        assert sitter is not None
        name = escape(self.names[seat])
        name = f"<b>{name}</b>" if seat in game.waiting else name
        roles = {game.seat: f"({words.say('present.seat.you')})", partner_of(game.seat or 0): "🤝"}
        role, call = "" if game.seat is None else roles.get(seat, ""), self._calls.get(seat)
        absence = "stand_in" if sitter.stand_in else "away" if sitter.away else ""
        parts = [
            listed([TEAM_MARKS[team_of(seat)], name, "🤖" * sitter.computer, role], " "),
            _MEDALS[game.out.index(seat)] if seat in game.out else "",
            words.line("scene.count", count=game.counts[seat]) if game.counts[seat] else "",
            f"📣\u00a0<b>{call.text}</b>" if call else "",
            absence and f"💤 {words.say(f'present.seat.{absence}')}",
            words.say(f"core.reaction.{sitter.reaction}") if sitter.reaction else "",
        ]
        hand = cards.hand(self.table.hands[seat]).partition("\n")[0] if self.table.hands else ""
        return lines(listed(parts) + " ⏳" * (seat in game.waiting), hand)

    def _played(self, move: Move, top: bool) -> str:
        assert isinstance(move.choice, Play)
        text = f"{escape(self.names[move.seat])}:  {cards.play(self.words, move.choice)}"
        return f"<b>{text}</b>" if top else text
