"""Each law is broken by a fault that is planted in the product."""

import asyncio
import pkgutil

import pytest
from msgspec.structs import replace

from tests.simulation import laws
from tests.simulation.trial import trial
from tichu_core.host.clubs.changes import SeasonClosed
from tichu_core.host.home.part import Role


def no_screen_once_someone_is_out(last_trick):
    return lambda words, table: (
        table.game.out[4] if table.game and table.game.out else last_trick(words, table)
    )


def saves_no_play(save):
    return lambda sql, role, before, table, *more: (
        table.game is None and save(sql, role, before, table, *more)
    )


def shows_the_next_hand(view):
    def planted(game, seat):
        seen = view(game, seat)
        return seen if seat is None else replace(seen, hand=view(game, (seat + 1) % 4).hand)

    return planted


def draws_other_cards(hand):
    return lambda cards: hand(cards >> 1)


def never_hears_that_telegram_is_back(set_reachable):
    return lambda host, front, reachable, *more: reachable or set_reachable(host, front, reachable, *more)


def keeps_no_result(_record):
    return lambda *_: None


def replaces_the_tables(restore):
    async def planted(store, path):
        await store.write(lambda sql: sql("DELETE FROM tables"))
        return await restore(store, path)

    return planted


def opens_the_oldest_ticket(leading):
    return property(lambda tickets: leading.fget(tickets)[::-1])


def forgets_its_tables(_node_states):
    return lambda _: asyncio.sleep(0, [])


def has_another_secret(read_file):
    return lambda _secret, data: read_file(bytes(32), data)


def saves_only_new_sheets(save):
    return lambda sql, home, *sheets: save(sql, home, *(it for it in sheets if len(it.rounds) < 2))


def hides_no_daily_deal(_hidden_by):
    return lambda _day: ""


def gives_the_answer_away(practice_view):
    return lambda attempt: replace(practice_view(attempt), puzzle=attempt.exercise.puzzle)


def tells_a_sealed_score(match_lines):
    return lambda words, it, match, *more: (
        f"{match_lines(words, it, match, *more)} {match.sealed and match.sealed.score}"
    )


def ends_a_season_once_it_is_set(submit):
    async def planted(calendars, sender, command):
        await submit(calendars, sender, command)
        season = calendars.of(sender.club).seasons[0]
        calendars._tell(SeasonClosed(sender.club, season, [], season, again=False))

    return planted


def takes_anyone_for_a_member(_of):
    return lambda *_, recent: asyncio.sleep(0, Role.MEMBER)


_TRAIN = "game_on_a_train"
# By fault: the law that it breaks, where it is planted, and the happenings that bring it out.
PLANTED = {
    tells_a_sealed_score: (
        "DealsHidden",
        "telegram_front.club.render.tournament:match_lines",
        "duplicate",
        "chatter",
    ),
    ends_a_season_once_it_is_set: (
        "Seasons",
        "tichu_core.host.clubs.calendars:Calendars.submit",
        "group_game",
        "end_the_season_tonight",
    ),
    saves_only_new_sheets: ("Sheets", "tichu_core.store.sheets:save", "kitchen_table"),
    no_screen_once_someone_is_out: ("NoErrors", "tichu_core.present.screen:last_trick", "chatter"),
    saves_no_play: ("NothingLost", "tichu_core.store.tables:save", "restart_the_bot"),
    opens_the_oldest_ticket: (
        "GoingOut",
        "tichu_core.tickets.collection:Collection.leading",
        _TRAIN,
        "chatter",
    ),
    forgets_its_tables: ("AtTheLaptop", "tichu_cli.lan.resuming:node_states", _TRAIN, "restart_the_laptop"),
    has_another_secret: ("ComingBack", "tichu_core.host.tickets:read_file", _TRAIN, "hand_back"),
    shows_the_next_hand: ("HandsHidden", "tichu_core.table.game_view:view", "chatter"),
    draws_other_cards: ("HandsHidden", "telegram_front.render.cards:hand", "chatter"),
    never_hears_that_telegram_is_back: (
        "Progress",
        "tichu_core.host.host:Host.set_reachable",
        "telegram_is_down",
    ),
    hides_no_daily_deal: ("DailyDeals", "tichu_core.host.dailies:_hidden_by", "daily_deals"),
    gives_the_answer_away: ("Practice", "tichu_core.table.view:practice_view", "practise"),
    takes_anyone_for_a_member: ("OwnHome", "telegram_front.handlers.roles:Roles.of", "a_stranger_pries"),
    keeps_no_result: ("Agreement", "tichu_core.store.history:record", "chatter"),
    replaces_the_tables: ("Restores", "tichu_cli.commands.restore:restore", "restore_into_the_live_store"),
}


@pytest.mark.parametrize("fault", PLANTED, ids=lambda it: it.__name__)
def test_a_planted_fault_breaks_its_law(fault, monkeypatch):
    """One of the first seeds shows it today; if the code changes, a later one will."""
    law, where, *happenings = PLANTED[fault]
    module, _, path = where.partition(":")
    owner, _, name = path.rpartition(".")
    thing = pkgutil.resolve_name(f"{module}:{owner}")
    monkeypatch.setattr(thing, name, fault(getattr(thing, name)))
    assert any(law == broken for seed in range(20) for broken, _ in trial(seed, only=happenings).broken)


def test_every_law_has_a_planted_fault():
    assert {it.__name__ for it in laws.ALL} == {it[0] for it in PLANTED.values()}
