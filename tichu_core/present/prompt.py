"""What the table asks of the viewer now, or else what it is waiting for."""

from functools import lru_cache

from msgspec import Struct

from tichu_core.present.practice import verdict
from tichu_core.rules.round import Stage
from tichu_core.rules.seats import PerSeat, Seat
from tichu_core.rules.view import View
from tichu_core.table.attendance import OWN_PAUSES
from tichu_core.table.current import Unrated
from tichu_core.table.events import Closed, Ended, GameOver
from tichu_core.table.exercise import Phase, PracticeView
from tichu_core.table.options import Timer
from tichu_core.table.pace import DAY, HOUR, LIFE
from tichu_core.table.source import Kind
from tichu_core.table.state import Status, VoteKind
from tichu_core.table.view import TableView
from tichu_core.text import Words


class Prompt(Struct, frozen=True, omit_defaults=True):
    kind: str  # its key in the catalogue's `prompt` section, `closed`, `ended`, `won`, or a practice table's
    text: str  # short enough for one line of a phone
    detail: str = ""  # a sentence more, where there is room
    asked: bool = False  # the table waits for the viewer in person
    urgent: bool = False  # that, or they could bomb, or must act for play to go on


def is_asked(table: TableView) -> bool:
    """Whether the table is waiting for the viewer in person."""
    playing = table.status is Status.PLAYING and not table.paused
    return playing and table.game is not None and table.game.asked and not table.stood_in


def prompt(words: Words, table: TableView) -> Prompt:
    game, names = table.game, words.names(table)
    rematch = words.text("present.detail.rematch_open") if table.rematch_open else ""
    if (
        table.practice
        and game
        and not table.closed
        and (settled := _in_practice(words, table.practice, game))
    ):
        return settled
    if table.kind is Kind.DAILY and game and table.status is not Status.PLAYING:
        finished = "played" if len(game.sheet) == table.deals else "cut_short"
        return Prompt("closed" if table.closed else "ended", words.text(f"daily.{finished}"))
    if game is not None and game.winner is not None:
        return Prompt("won", str(words.event(GameOver(game.totals, game.winner), names)), rematch)
    if table.ended and table.unrated is Unrated.DUPLICATE:
        return Prompt("ended", words.text("duplicate.match_over"), words.text("duplicate.to_follow"))
    if table.ended and not table.practice:
        return Prompt("ended", str(words.event(Ended(bool(table.deals and table.locked)), names)), rematch)
    if table.closed:
        return Prompt("closed", str(words.event(Closed(table.closed), names)))
    if game is None:
        return _in_lobby(words, table)
    if table.asking is not None:
        return Prompt("asking", words.text("present.prompt.asking"))
    if table.offline or table.handed_back:
        kind = "offline" if table.offline else "handed_back"
        key = "file_came" if any(it.kind is VoteKind.HAND_BACK for it in table.votes) else kind
        text, detail = (words.text(f"present.{it}.{key}") for it in ("prompt", "detail"))
        return Prompt(kind, text, f"{detail} {_pause(words, table)}" if table.pause_ends else detail)
    if table.paused or table.stood_in:
        kind = "paused" if table.paused else "stood_in"
        detail = _pause(words, table) if table.paused else ""
        return Prompt(kind, words.text(f"present.prompt.{kind}"), detail, urgent=table.seat is not None)
    return _question(words, table, game) if game.asked else _waiting(words, table, game)


def _in_practice(words: Words, seen: PracticeView, game: View) -> Prompt | None:
    """None while the round goes on as at any table."""
    if seen.phase is Phase.ANSWERED:
        return Prompt(kind := verdict(seen), words.text(f"practice.prompt.{kind}"), urgent=True)
    if game.result is None:
        return None
    ours, theirs = game.result.tally.score
    return Prompt("practised", words.text("practice.prompt.over", ours=ours, theirs=theirs))


def _pause(words: Words, table: TableView) -> str:
    """At a slow table, where a pause can last for days; and where it ends by itself."""
    if table.pause_ends:
        return words.text("present.detail.pause_ends", minutes=OWN_PAUSES // 60)
    if table.options.timer is not Timer.SLOW:
        return ""
    kept = words.text("present.detail.paused", days=LIFE[Status.PLAYING] // DAY)
    hours = max(1, round((table.seconds_kept or DAY) / HOUR))
    return f"{kept} {words.text('present.detail.turn_left', hours=hours)}"


def _in_lobby(words: Words, table: TableView) -> Prompt:
    if table.own and table.own.unsure:
        text, detail = (words.text(f"present.{it}.pick_seat") for it in ("prompt", "detail"))
        return Prompt("pick_seat", text, detail, asked=True, urgent=True)
    if unsure := [name for name, it in zip(words.names(table), table.seats, strict=True) if it and it.unsure]:
        return Prompt("seat_unsure", words.text("core.refusal.seat_unsure", name=unsure[0]))
    kind = "may_begin" if table.may_begin else "lobby" if table.opener is None else "opener_begins"
    name = "" if table.opener is None else words.names(table)[table.opener]
    return Prompt(kind, words.text(f"present.prompt.{kind}", name=name))


def _question(words: Words, table: TableView, game: View) -> Prompt:
    kind = detail = game.stage.value
    if game.stage is Stage.TURN and game.top is None:
        kind, detail = "lead", ""
    elif game.stage is Stage.TURN and not game.plays:
        kind, detail = "follow", "passing" if table.auto_pass else "cannot_beat"
    elif game.stage is Stage.TURN:
        kind, detail = "follow", "to_beat" if game.can_pass else "wish_owed"
    elif game.stage is Stage.DRAGON and not game.hand:
        detail = "dragon_out"
    play = game.top and words.play(game.top)
    more = detail and words.text(f"present.detail.{detail}", play=play, rank=game.wish)
    return Prompt(kind, words.text(f"present.prompt.{kind}"), more, asked=True, urgent=True)


def _waiting(words: Words, table: TableView, game: View) -> Prompt:
    gone = [it.away or it.stand_in for it in table.seats if it and not it.computer]
    if gone and all(gone):
        kind = "deserted"
    elif game.stage is Stage.CLOSING:
        kind = "last_chance" if game.bombs else "closing"
    elif game.stage in (Stage.WISH, Stage.DRAGON, Stage.OVER):
        kind = f"waiting_{game.stage}"
    else:
        kind = "waiting"
    return _waiting_for(words, kind, words.names(table), game.waiting)


@lru_cache(maxsize=16384)
def _waiting_for(words: Words, kind: str, names: PerSeat[str], seats: tuple[Seat, ...]) -> Prompt:
    text = words.text(f"present.prompt.{kind}", names=", ".join(names[seat] for seat in seats))
    return Prompt(kind, text, urgent=kind == "last_chance")
