import asyncio
from random import Random

import msgspec
import pytest

from tests.positions import SOUTH, hidden_shuffled, position, random_round
from tests.tables import PEOPLE, Bench, play_out, seated
from tichu_core.host.forgetting import forget
from tichu_core.host.host import Host
from tichu_core.present.broadcast import Broadcast
from tichu_core.present.commentary import begun, followed
from tichu_core.records.notation import read_choice
from tichu_core.rules.choices import Grand
from tichu_core.rules.refusal import Refusal
from tichu_core.table import commands as do
from tichu_core.text import LANGUAGES, Words

EN = Words("en")


@pytest.fixture
async def host():
    async with Host.open(None, "test", chance=Random(0)) as host:
        yield host


async def test_a_broadcast_tells_the_points_the_high_cards_and_what_mattered(host):
    drawn = position(
        south="A 2", east="7 7 7 7 3 4 5", north="K 6 8", west="Dragon 9 9", calls=(100, 0, 0, 0)
    )
    arbiter = await host.adopt(Bench(*PEOPLE).begin(drawn).table)
    host.audience.broadcast(EN, arbiter)

    async def play(person, move):
        seen = arbiter.view(person)
        await arbiter.submit(person, do.Choose(seen.decision, read_choice(move, seen.game)))
        return host.audience.broadcast(EN, arbiter)

    assert "Ann has one card left." in (await play("ann", "A")).moments
    for person, move in (("bo", "pass"), ("cy", "pass"), ("di", "Dragon")):
        await play(person, move)
    assert "Bo throws a bomb of 7s!" in (await play("bo", "7777")).moments
    for person in ("cy", "di", "ann"):
        await play(person, "pass")
    await asyncio.sleep(4)
    shown = host.audience.broadcast(EN, arbiter)
    assert shown.facts[1:] == ("Points taken: 0 : 25", "Gone: Dragon, A×1")
    assert (sum(shown.chances), len(shown.timeline)) == (100, 2)


@pytest.mark.parametrize("seed", range(3))
def test_the_commentary_does_not_change_when_the_hidden_cards_are_shuffled(seed):
    bench, chance, moves = Bench(*PEOPLE).begin(), Random(seed), list(random_round(seed))
    bench.table = bench.table.with_current(game=moves[0][0])
    commentary = begun(bench.view(None).game)
    for _, seat, choice in moves[:-1]:
        told, real = bench.order(do.Act(seat, bench.table.decision, choice)), bench.table
        bench.table = real.with_current(game=hidden_shuffled(real.game, None, chance))
        otherwise = followed(commentary, bench.view(None).game, told)
        bench.table = real
        commentary = followed(commentary, bench.view(None).game, told)
        assert commentary == otherwise
    assert commentary.moments


async def test_spectators_cheer_and_predict_unseen_by_the_players_and_get_a_tally(host):
    arbiter, audience = await seated(host, *PEOPLE, target=1), host.audience
    await arbiter.submit("ann", do.Choose(arbiter.view("ann").decision, Grand(True)))
    before, call = arbiter.view("bo"), audience.broadcast(EN, arbiter).predictions[0]
    made, failed = (it.choice for it in call.answers)
    for viewer, choice in (("ed", made), ("ed", made), ("flo", failed), ("gil", failed), ("ed", "clap")):
        await audience.respond(arbiter, viewer, viewer.title(), choice)
    for viewer, choice, reason in (
        ("ed", failed, "already_predicted"),
        ("bo", made, "spectators_only"),
        ("x", "9", "closed"),
    ):
        with pytest.raises(Refusal, match=reason):
            await audience.respond(arbiter, viewer, "", choice)
    shown = audience.broadcast(EN, arbiter)
    assert ([it.count for it in shown.predictions[0].answers], shown.cheers[0].count, shown.tally) == (
        [1, 2],
        1,
        (),
    )
    assert arbiter.view("bo") is before
    await play_out(arbiter)
    first = arbiter.view(None).game.sheet[0].out[0] == SOUTH
    assert audience.broadcast(EN, arbiter).tally == (
        f"Will Ann make the call? {1 if first else 2} of 3 were right.",
        "Best predictors: " + ("Ed 1" if first else "Flo 1, Gil 1"),
    )
    with pytest.raises(Refusal, match="prediction_closed"):
        await audience.respond(arbiter, "late", "", made)
    for language in LANGUAGES:
        shown = audience.broadcast(Words(language), arbiter)
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(shown), type=Broadcast) == shown


async def test_predictions_outlive_a_restart_and_go_with_their_person_and_their_table(tmp_path):
    async with Host.open(tmp_path, "test", chance=Random(0)) as host:
        arbiter = await seated(host, *PEOPLE, target=1)
        await arbiter.submit("ann", do.Choose(arbiter.view("ann").decision, Grand(True)))
        made, failed = (it.choice for it in host.audience.broadcast(EN, arbiter).predictions[0].answers)
        for viewer, choice in (("tg:ed", made), ("flo", failed), ("gil", failed), ("hal", made)):
            await host.audience.respond(arbiter, viewer, viewer[-2:], choice)
        await forget(host, "hal")
    async with Host.open(tmp_path, "test", chance=Random(0)) as host:
        arbiter = await host.table(arbiter.id)
        assert [it.count for it in host.audience.broadcast(EN, arbiter).predictions[0].answers] == [1, 2]
        with pytest.raises(Refusal, match="already_predicted"):
            await host.audience.respond(arbiter, "tg:ed", "", failed)
        await play_out(arbiter)
        tally = host.audience.broadcast(EN, arbiter).tally
        assert " of 3 were right." in tally[0] and len(tally) == 2
    async with Host.open(tmp_path, "test") as host:
        arbiter = await host.table(arbiter.id)
        assert host.audience.broadcast(EN, arbiter).tally == tally
        await host.discard(arbiter)
        assert not await host.key_value.all("predictions", dict)
