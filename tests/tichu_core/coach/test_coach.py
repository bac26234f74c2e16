"""Hints, reviews and the lesson."""

import html
import re
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from tests.dealing import deal
from tests.positions import EAST, NORTH, SOUTH, WEST, Position, position, random_round
from tests.tichu_core.players.rounds import played
from tichu_core.coach import hints, judge
from tichu_core.coach.facts import Fact, facts
from tichu_core.coach.hints import explained
from tichu_core.coach.lesson import STEPS
from tichu_core.coach.moments import Review, Verdict, moments
from tichu_core.coach.review import review
from tichu_core.coach.wording import hint_line, review_lines
from tichu_core.host.thinking import Thinker
from tichu_core.players.levels import decide
from tichu_core.players.strong.search import Estimates
from tichu_core.records.notation import read_choice
from tichu_core.records.situation import Situation
from tichu_core.rules.choices import Grand, Pass, Tichu
from tichu_core.rules.game import Rules, new_game
from tichu_core.rules.view import awaited, view
from tichu_core.table.names import COMPUTER_NAMES
from tichu_core.text import LANGUAGES, Words
from tichu_core.text.catalogue import catalogue

pytestmark = pytest.mark.strong

NAMES = ("Ann", "<b>", "민수", "Di")


def reason(at, move):
    return explained(at.view(SOUTH), read_choice(move, at.view(SOUTH))).reason


def test_a_hint_gives_the_reason_that_applies():
    at = position(south="3 5 5 9 Dr", east="2 4 6", north="7 K", west="8 10 J", lead=NORTH)
    assert reason(at.play(NORTH, "K").play(WEST, "pass"), "pass") == "partner_winning"
    assert reason(at.play(NORTH, "7").play(WEST, "8"), "9") == "sheds"
    assert reason(position("Dr 3", "4 4", "5 5", "6 6"), "Dr") == "then_out"
    assert reason(position("Dog 3", "4", "5", "6", calls=(0, 0, 100, 0)), "Dog") == "dog_for_caller"
    assert reason(position("9 9", "4", "5", "6 7", lead=WEST).play(WEST, "6"), "pass") == "keep_combinations"


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_choice_can_be_hinted_in_a_line_and_reviewed_in_four(language):
    words = Words(language, escape=html.escape)
    for seed in range(12):
        for game, seat, choice in list(random_round(seed))[:-1]:
            seen = view(game, seat)
            line = hint_line(words, explained(seen, choice), NAMES)
            assert len(line) < 200
            assert not re.search("<b>|\n|{", line)
        for seen, made in moments(game_end(seed), 0, Situation()):
            other = decide("normal", seen, 0)
            verdicts = [Verdict(seen, a, b, 12, facts(seen, a, b)) for a, b in ((other, made), (made, other))]
            for text in review_lines(words, Review((verdicts[0],), verdicts[1]), NAMES):
                assert text.count("\n") == 3
                assert "<b>" not in text


def test_a_long_straight_is_explained_without_listing_every_answer_to_it(monkeypatch):
    monkeypatch.setattr(hints, "follows", None)
    straight = "2 3 4 5 6 7 8 9 10 J Q"
    assert reason(position(f"{straight} A A", "2 2 2 3 3 3 4 4 4 5 5", "6", "7"), straight) == "many_cards"


def game_end(seed):
    return list(random_round(seed))[-1][0].round


def test_every_reason_has_its_words():
    source = Path(hints.__file__).read_text("utf-8").partition("def _reason")[2]
    worded = {key.removeprefix("reason.") for key in catalogue("en", "coach") if key.startswith("reason.")}
    assert set(re.findall(r'"(\w+)"', source)) == worded


async def test_a_thinker_hints_what_strong_would_do_and_says_when_there_is_nothing_to_do():
    thinker, at = Thinker(workers=1), position("Dr 3", "4", "5 5", "6", calls=(100, 0, 0, 0))
    line = hint_line(Words("en"), await thinker.hint(at.view(SOUTH)), NAMES)
    assert line == "Play Dragon: only a bomb beats it, and then you can lead the rest and go out."
    assert (await thinker.hint(at.view(EAST))).reason == "not_asked"
    assert (await thinker.hint(replace(at.view(SOUTH), choices=()))).reason == "not_asked"
    thinker.close()


def test_a_review_looks_only_at_views_that_the_player_had():
    steps, end = played(4)
    had = [(view(game, seat), choice) for game, seat, choice in steps if seat == NORTH]
    found = [moment for moment in moments(end.round, NORTH, Situation()) if moment[0].got]
    assert len(found) > 5
    assert all(moment in had for moment in found)


def hopeless_grand():
    at = Position(new_game(Rules(), deal(south="g2 s3 b4 g6 s7 b9 r9 Dog"))).play(SOUTH, Grand(True))
    for seat in (EAST, NORTH, WEST):
        at = at.play(seat, Grand(False))
    while waiting := awaited(at.game):
        at = at.play(waiting[0], decide("normal", at.view(waiting[0]), 0))
    return at.game.round


async def test_a_review_finds_a_hopeless_call_and_says_what_it_cost():
    thinker = Thinker(workers=1)
    mistakes = (await thinker.review(hopeless_grand(), SOUTH)).mistakes
    thinker.close()
    assert 1 <= len(mistakes) <= 3
    assert [it.points for it in mistakes] == sorted((it.points for it in mistakes), reverse=True)
    [call] = [it for it in mistakes if it.bad == Grand(True)]
    assert call.good == Grand(False)
    assert 20 < call.points < 250
    _, hand, choices, why = review_lines(Words("en"), Review((call,), None), NAMES)[0].splitlines()
    assert (hand, choices) == ("Hand: Dog 2 3 4 6 7 9 9", "Chosen: Call Grand Tichu. Better: Make no call.")
    assert re.fullmatch(r"Why: The hand held 0 of the six top cards. Ann went out first in [123]?\d% .*", why)


def test_a_verdict_does_not_hang_on_cards_that_the_player_could_not_see():
    round_ = replace(hopeless_grand(), history=())
    a, b, c, d = round_.deal.hands
    first = round_.deal.first
    swapped = replace(
        round_,
        deal=replace(round_.deal, hands=(a, d, c, b), first=(first[0], first[3], first[2], first[1])),
        gifts=tuple(round_.gifts[seat] for seat in (0, 3, 2, 1)),
    )
    assert review(round_, SOUTH, Situation()) == review(swapped, SOUTH, Situation()) != Review((), None)


def test_a_reason_names_what_was_still_out_and_who_was_close():
    at = position(south="3 4 A", east="9", north="5 6 7", west="8 8 J")
    good, bad = (read_choice(move, at.view(SOUTH)) for move in ("3", "A"))
    assert facts(at.view(SOUTH), good, bad) == (Fact("cards", EAST, {"n": 1}), Fact("dragon_out"))


def test_going_out_first_is_never_called_a_mistake(monkeypatch):
    at = position(south="K", east="5 A", north="4 6 7", west="3 6 7", lead=WEST, calls=(0, 100, 0, 0))
    seen = at.play(WEST, "3").view(SOUTH)
    monkeypatch.setattr(judge, "moments", lambda *_: [(seen, seen.plays[0])])
    found = review(None, SOUTH, Situation())
    assert (found.mistakes, found.best) == ((), None)


@pytest.mark.parametrize(
    ("gains", "shown"), [([20, 22, 18, 20], 1), ([200, -160, 200, -160], 0), ([2] * 4, 0)]
)
def test_a_difference_within_the_noise_is_dropped(monkeypatch, gains, shown):
    seen = position(south="3 4 A", east="9 9", north="5 6 7", west="8 8 J").view(SOUTH)
    margins = np.array([gains, [0] * 4])
    estimates = Estimates(margins, margins, np.full((2, 4, 4), 0.25))
    monkeypatch.setattr(judge, "moments", lambda *_: [(seen, seen.plays[0])])
    monkeypatch.setattr(judge, "advice", lambda *_: (seen.plays[1],))
    monkeypatch.setattr(judge, "estimate", lambda *_: estimates)
    assert len(review(None, SOUTH, Situation()).mistakes) == shown


def test_a_review_names_the_best_decision(monkeypatch):
    seen = view(new_game(Rules(), deal(south="Dr Ph A A A K K Q")), SOUTH)
    monkeypatch.setattr(judge, "moments", lambda *_: [(seen, Grand(True))])
    clean, best = review_lines(Words("en"), review(None, SOUTH, Situation()), NAMES)
    assert clean == "No decision clearly cost you points."
    assert best.startswith("Best decision")
    assert "Chosen: Call Grand Tichu. Worse: Make no call." in best


def test_a_korean_review_names_the_computers_in_korean():
    seen = position("3 K", "9", "5 6", "4 8", lead=WEST).play(WEST, "4").view(SOUTH)
    verdict = Verdict(seen, seen.plays[0], Pass(), 9, facts(seen, seen.plays[0], Pass()))
    [text] = review_lines(Words("ko"), Review((verdict,), None), ("민수", *COMPUTER_NAMES[1:]))
    assert "잉어" in text
    assert "호랑이" in text
    assert not re.search("Koi|Tiger", text)


@pytest.mark.parametrize(("bomb", "named"), [("8 8 8 8", "8 8 8 8"), ("r5 r6 r7 r8 r9", "5★ 6★ 7★ 8★ 9★")])
def test_a_bomb_is_called_a_bomb(bomb, named):
    seen = position(f"{bomb} 2 K", "3 3", "4 4", "A Q Q", lead=WEST).play(WEST, "A").view(SOUTH)
    line = hint_line(Words("en"), explained(seen, seen.bombs[0]), NAMES)
    assert line == f"Play the bomb {named}: the lead is worth a bomb now."


async def test_a_hint_to_call_has_a_move_for_those_who_will_not_and_goes_with_the_call():
    at = position("Dr Ph A A A K K K Q Q Q J J 1", *["2 3 4 5 6 7 8 9 10"] * 3)
    thinker = Thinker(workers=1)
    hint, later = await thinker.hint(at.view(SOUTH)), await thinker.hint(at.play(SOUTH, Tichu()).view(SOUTH))
    thinker.close()
    assert hint.choice == Tichu()
    assert hint.otherwise in at.view(SOUTH).plays
    assert "If you would rather not call: Play" in hint_line(Words("en"), hint, NAMES)
    assert (later.choice in at.view(SOUTH).plays, later.otherwise) == (True, None)


def test_each_step_of_the_lesson_is_short_in_every_language():
    said = (Words(it).text(f"coach.lesson.{step}", ours=300, theirs=0) for it in LANGUAGES for step in STEPS)
    assert max(map(len, said)) < 280
