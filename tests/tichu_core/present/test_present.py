import msgspec
import pytest

from tests.positions import EAST, NORTH, SOUTH, WEST, position, random_round
from tests.tables import PEOPLE, Bench
from tichu_core import present
from tichu_core.rules.cards import points
from tichu_core.rules.choices import GiveDragon, Tichu
from tichu_core.table import commands as do
from tichu_core.table.options import Level, Options
from tichu_core.text import LANGUAGES, Words

EN = Words("en")


def names_of(offers):
    return [it.name for it in offers]


def situations():
    yield Bench("ann")
    yield Bench("ann", "bo", "cy")
    yield Bench(*PEOPLE)
    yield Bench("ann", "bo").begin()
    bench = Bench(*PEOPLE).begin()
    bench.send("di", do.Leave())
    bench.send("ann", do.Vote())
    yield bench
    bench = Bench("ann", "bo").begin(position(south="3", east="4", west="5", totals=(900, 0)))
    bench.play("ann", "3")
    yield bench


@pytest.mark.parametrize("bench", list(situations()))
@pytest.mark.parametrize("person", ["ann", "bo", "ed"])
def test_the_table_accepts_whatever_is_offered(bench, person):
    before, shown = bench.table, present.screen(EN, bench.view(person), "Ed")
    offers = [*shown.actions, *(it for each in (*shown.seats, *shown.votes) for it in each.offers)]
    requests = [it.request for it in offers if it.request and it.name != "vote_out"]
    requests += [value.request for field in shown.options if field.editable for value in field.values]
    for request in requests:
        bench.send(person, request)
        bench.table = before
    assert requests or shown.prompt.kind in ("won", "lobby", "opener_begins", "waiting")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("seed", range(3))
def test_every_moment_of_a_round_has_a_screen_and_a_story_that_msgpack_carries(language, seed):
    bench, words = Bench(*PEOPLE).begin(), Words(language)
    for game, _, _ in random_round(seed):
        bench.table = bench.table.with_current(game=game)
        for person in ("ann", None):
            for shown in (
                present.screen(words, bench.view(person)),
                present.story(words, bench.view(person)),
            ):
                assert msgspec.msgpack.decode(msgspec.msgpack.encode(shown), type=type(shown)) == shown


@pytest.mark.parametrize("seed", range(20))
def test_the_story_gives_each_trick_to_whoever_has_its_cards(seed):
    bench = Bench(*PEOPLE).begin()
    for game, _, _ in list(random_round(seed))[-8:-1]:
        bench.table = bench.table.with_current(game=game)
        seen, taken = bench.view(None), [0] * 4
        for trick in present.story(EN, seen).tricks:
            if trick.taker is not None:
                taken[trick.taker] += sum(step.play.cards for step in trick.steps if step.play)
        assert tuple(taken) == seen.game.taken


def test_the_dragons_trick_is_told_as_given_away_even_with_a_call_in_between():
    table = position(south="Dragon 2", east="5 3", north="4", west="2 3 4 5 6 6 7 7 8 9 10 J Q K").play(
        SOUTH, "Dragon"
    )
    table = table.won().play(WEST, Tichu()).play(SOUTH, GiveDragon(EAST))
    trick = present.last_trick(EN, Bench(*PEOPLE).begin(table).view(None))
    assert (trick.taker, trick.ending) == (EAST, "Ann gave the Dragon's trick to Bo, with 25 points.")
    assert points(table.taken[EAST]) == 25


def test_the_dog_is_told_with_who_got_the_lead():
    table = position(south="Dog 4", east="9", north="", west="K K").play(SOUTH, "Dog")
    told = present.last_trick(EN, Bench(*PEOPLE).begin(table).view(None)).ending
    assert told == "Ann led the Dog, so the lead went to Di."


def test_a_rounds_parts_add_up_to_its_score_and_a_broken_call_shows_as_failed():
    bench = Bench(*PEOPLE).begin(position(south="3", east="4", west="5", calls=(0, 200, 100, 0)))
    seen = bench.view("bo").game
    assert [it.text for it in present.call_results(EN, seen.calls, seen.out)] == ["Grand Tichu ✗", "Tichu ✓"]
    bench.play("ann", "3")
    (first,) = present.score_sheet(EN, bench.view("bo")).rounds
    assert [(it.label, it.score) for it in first.parts] == [
        ("Double victory", (200, 0)),
        ("Bo: Grand Tichu ✗", (0, -200)),
        ("Cy: Tichu ✓", (100, 0)),
    ]
    assert first.score == first.totals == (300, -200)


def test_the_prompt_says_what_is_asked_and_of_whom():
    bench = Bench(*PEOPLE).begin(position(south="K 2", east="9 3", north="A 2", west="4 2"))
    assert [present.prompt(EN, bench.view(it)).text for it in ("ann", "bo")] == [
        "Your lead.",
        "Waiting for Ann.",
    ]
    bench.play("ann", "K")
    assert present.prompt(EN, bench.view("bo")).detail == "You cannot beat the K."
    assert [present.may_hint(bench.view(it)) for it in ("ann", "bo", None)] == [False, True, False]
    bench.send("cy", do.Pause(True))
    assert (present.prompt(EN, bench.view("bo")).kind, present.may_hint(bench.view("bo"))) == (
        "paused",
        False,
    )


def test_the_opener_of_a_full_table_can_pick_a_partner():
    bench = Bench(*PEOPLE)
    bench.send("ann", present.offered(present.seats(EN, bench.view("ann"))[EAST].offers, "partner").request)
    assert bench.view("ann").seat == WEST
    assert "partner" not in names_of(present.seats(EN, bench.view("ann"))[EAST].offers)
    assert "remove" not in names_of(present.seats(EN, bench.view("bo"))[NORTH].offers)


def test_setting_one_option_keeps_another_that_was_set_meanwhile():
    bench = Bench("ann")
    form = {it.name: it for it in present.options_form(EN, bench.view("ann"))}
    bench.send("ann", do.Configure.of(Options(), target=750))
    bench.send("ann", form["level"].values[0].request)
    assert bench.table.options == Options(750, level=Level.EASY)
    assert present.options_summary(EN, bench.table.options) == ("To 750", "easy computers", "timer: none")


def test_in_a_game_only_the_options_that_leave_its_rules_alone_can_be_set():
    form = present.options_form(EN, Bench("ann").begin().view("ann"))
    assert [it.name for it in form if it.editable] == ["level", "timer", "watchers", "hints"]
