"""Each law is broken by a fault that is planted in the product."""

import importlib

import pytest
from msgspec.structs import replace

from tests.simulation import laws
from tests.simulation.trial import trial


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


PLANTED = [
    ("no errors", "tichu_core.present.screen:last_trick", no_screen_once_someone_is_out, "chatter"),
    ("nothing is lost", "tichu_core.store.tables:save", saves_no_play, "restart_the_bot"),
    ("hands are hidden", "tichu_core.table.view:view", shows_the_next_hand, "chatter"),
    ("hands are hidden", "telegram_front.render.cards:hand", draws_other_cards, "chatter"),
    (
        "everything goes on",
        "tichu_core.host.host:Host.set_reachable",
        never_hears_that_telegram_is_back,
        "telegram_is_down",
    ),
    ("all agree", "tichu_core.store.history:record", keeps_no_result, "chatter"),
    (
        "a restore only adds",
        "tichu_cli.commands.restore:restore",
        replaces_the_tables,
        "restore_into_the_live_store",
    ),
]


@pytest.mark.parametrize(
    ("law", "where", "fault", "happening"), PLANTED, ids=[it[2].__name__ for it in PLANTED]
)
def test_a_planted_fault_breaks_its_law(law, where, fault, happening, monkeypatch):
    module, _, path = where.partition(":")
    *owners, name = path.split(".")
    thing = importlib.import_module(module)
    for owner in owners:
        thing = getattr(thing, owner)
    monkeypatch.setattr(thing, name, fault(getattr(thing, name)))
    assert any(law == broken for seed in range(6) for broken, _ in trial(seed, only=[happening]).broken)


def test_every_law_has_a_planted_fault():
    assert {it.name for it in laws.ALL} == {it[0] for it in PLANTED}
