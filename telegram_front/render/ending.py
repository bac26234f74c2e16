"""The ends of rounds, games and tables, and the score sheet."""

from telegram_front.buttons import actions
from telegram_front.pictures import chart_picture, round_picture
from telegram_front.render.buttons import Buttons, Style, keyboard, short_names
from telegram_front.render.menu import title
from telegram_front.render.offers import key_of
from telegram_front.render.practice import practice_ending
from telegram_front.render.scene import TEAM_MARKS
from telegram_front.render.words import ChatWords, escape, lines, listed, paragraphs
from telegram_front.transport import Button, Content
from tichu_core import present
from tichu_core.rules.refusal import Refusal
from tichu_core.rules.seats import Score
from tichu_core.table.source import Kind
from tichu_core.table.state import Status, VoteKind
from tichu_core.table.view import TableView

MOST_ROUNDS = 25  # on a sheet, so that the longest game's fits a message


def ending(words: ChatWords, table: TableView) -> Content:
    """What is left in place of a panel or a board, once the game is won or the table is closed."""
    if table.kind is Kind.PRACTICE:
        return practice_ending(words, table)
    game, button = table.game, Buttons(words, table)
    won = game is not None and game.winner is not None
    prompt = present.prompt(words.plain, table)
    outcome, offers = escape(prompt.text), present.actions(words.plain, table)
    if table.kind is Kind.DAILY:
        own = present.offered(offers, "daily_result")
        return Content(
            f"📅 {outcome}", keyboard([[button.plain(own.label, actions.Daily("show")) if own else None]])
        )
    result = f"🏆 <b>{outcome}</b>" if won else paragraphs(outcome, _totals(words, table))
    text = paragraphs(title(words, table), result, escape(prompt.detail), _resume(words, table))
    if table.status is Status.CLOSED:
        return Content(text)
    again = None if table.locked else button("rematch", actions.Rematch(), "primary")
    record = None if table.hidden else button("record", actions.Record())
    review = game_review_button(button, table.games) if present.offered(offers, "game_review") else None
    return Content(text, keyboard([[button("sheet", actions.Sheet()), record], [review], [again]]))


def game_review_button(button: Buttons, game: int) -> Button:
    return button.plain(
        f"🔍 {button.words.plain.text('losses.game.offer')}", actions.Review(game, actions.WHOLE_GAME)
    )


async def round_summary(table: TableView, replay: actions.Replay, tally: str, words: ChatWords) -> Content:
    """The caption says what the picture shows, for a screen reader and for a group that allows only text."""
    assert table.game is not None
    names, last = short_names(words.names(table), 16), present.score_sheet(words.plain, table).rounds[-1]
    order = listed(f"{'🥇🥈🥉'[at]}\u00a0{escape(names[seat])}" for at, seat in enumerate(last.out))
    caption = lines(
        f"<b>{words.say('present.score.round', round=last.number)}</b>  🔶 {_signed(last.score)} 🔷",
        order
        if last.double_victory is None
        else words.line("summary.double", team=words.team(names, last.double_victory)),
        score_parts(last) if len(last.parts) > 1 else "",
        tally,
    )
    button = Buttons(words, table.id)
    review = button("review", actions.Review(table.games, last.number))
    shown = None if table.hidden else button("replay", replay)
    buttons = keyboard([[shown, review if present.may_review(table) else None]])
    if table.hidden:  # One forwarded picture of the hands would spoil the deal for a whole group.
        return Content(caption, buttons)
    return Content(caption, buttons, await round_picture(words, words.names(table), table.game))


async def game_summary(table: TableView, words: ChatWords) -> Content:
    assert table.game is not None
    picture = await chart_picture(words, words.names(table), table.game)
    return Content(_totals(words, table), photo=picture)


def farewell(words: ChatWords, table: TableView, way_back: str) -> Content:
    """For one who has left, or with no way back for one who was removed."""
    if table.closed:
        return ending(words, table)
    text = lines(title(words, table), words.line("left") if way_back else words.refusal(Refusal("barred")))
    open_again = way_back and not (table.locked and table.status is Status.OVER)
    return Content(text, keyboard([[Buttons(words).link("sit_again", way_back) if open_again else None]]))


def score_sheet(words: ChatWords, table: TableView) -> str:
    sheet, names = present.score_sheet(words.plain, table), short_names(words.names(table))
    a, b = sheet.carried or (0, 0)
    return paragraphs(
        lines(title(words, table), f"📋 <b>{words.say('present.score.title')}</b> · {sheet.goal}"),
        lines(
            f"{words.say('present.score.carried')}: {a} : {b}" if sheet.carried else "",
            *(_sheet_row(names, it) for it in sheet.rounds[-MOST_ROUNDS:]),
        ),
        _totals(words, table),
        _resume(words, table),
    )


def ballot(words: ChatWords, table: TableView) -> Content | None:
    """The votes in which the viewer has a say."""
    votes, button = [it for it in present.votes(words.plain, table) if it.offers], Buttons(words, table)
    if not votes:
        return None
    texts, rows = [], []
    for number, vote in enumerate(votes, 1):
        mark = f"{number}. " * (len(votes) > 1)
        texts.append(f"🗳 {mark}<b>{escape(vote.question)}</b> {escape(vote.detail)}")
        yes: Style = "danger" if vote.kind in (VoteKind.END, VoteKind.VOTE_OUT) else "primary"
        # Yes is a row apart from the foot of the chat, where a thumb expects Pass.
        for it in vote.offers:
            reply = actions.Reply(key_of(table, it.request))
            rows.append([button.plain(mark + it.label, reply, yes if it.name == "yes" else None)])
    return Content(lines(title(words, table), paragraphs(*texts)), keyboard(rows))


def _sheet_row(names: list[str], round_: present.SheetRound) -> str:
    (a, b), calls = round_.score, (f"{escape(names[it.seat])}\u00a0{it.text}" for it in round_.calls)
    notes = listed(["🎉\u00a01-2" * (round_.double_victory is not None), *calls])
    return f"<code>{round_.number:>2}. {a:>4} :{b:>4}</code>  {notes}".strip()


def score_parts(round_: present.SheetRound) -> str:
    return lines(*(f"{escape(it.label)}  {_signed(it.score)}" for it in round_.parts))


def _signed(score: Score) -> str:
    return " : ".join(f"{it:+}" if it else "0" for it in score)


def _totals(words: ChatWords, table: TableView) -> str:
    if table.game is None:
        return ""
    sheet = present.score_sheet(words.plain, table)
    return lines(
        *(
            f"{TEAM_MARKS[it]} <b>{sheet.totals[it]}</b>  {escape(team)}{' 🏆' * (it == sheet.winner)}"
            for it, team in enumerate(sheet.teams)
        )
    )


def _resume(words: ChatWords, table: TableView) -> str:
    scored = table.game is not None and (table.game.sheet or table.carried or not table.closed)
    return words.line("sheet.resume", code=table.resume_code) if table.resume_code and scored else ""
