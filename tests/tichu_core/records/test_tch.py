import io
import re
from functools import cache
from random import Random

import pytest

from tests.needs import shared
from tests.positions import random_round
from tichu_core.records.replay import MAX_LINE, BadRecord, replay, replay_file
from tichu_core.records.situation import REPEATABLE
from tichu_core.records.writing import RoundRecord, write_tch
from tichu_core.rules.choices import Tichu
from tichu_core.rules.game import Game, Rules, with_round
from tichu_core.text import Words

NAMES = ("south", "east", "north", "west")


@cache
def finished(seed):
    return list(random_round(seed))[-1][0].round


def record(*seeds, names=NAMES):
    return write_tch(RoundRecord(names, finished(seed)) for seed in seeds)


def rounds(text):
    return list(replay(io.StringIO(text)))


def fault(text):
    with pytest.raises(BadRecord) as bad:
        rounds(text)
    return bad.value.line, bad.value.refusal.code


def without_calls(history):
    return [move for move in history if move.choice != Tichu()]


def test_all_46_real_rounds_replay_with_matching_scores():
    played = [it for file in shared("records/real").glob("*.tch") for it in replay_file(file)]
    assert [it.round.tally.score for it in played if it.round] == [it.recorded for it in played if it.round]
    assert (len(played), sum(it.round is not None for it in played)) == (47, 46)


def test_real_games_are_written_back_with_the_same_moves():
    for file in shared("records/real").glob("full-*.tch"):
        written = write_tch(RoundRecord(it.names, it.round) for it in replay_file(file))
        assert [sorted(line.split()) for line in written.splitlines() if "Tichu:" not in line] == [
            sorted(line.split()) for line in file.read_text().splitlines() if "Tichu:" not in line
        ]


def test_every_made_legal_record_passes():
    played = [it for file in shared("records/made/legal").glob("*.tch") for it in replay_file(file)]
    assert played
    assert all(it.round.tally.score == it.recorded for it in played)


def test_every_made_illegal_record_is_refused_at_its_last_line():
    files = list(shared("records/made/illegal").glob("*.tch"))
    assert files
    for file in files:
        line, code = fault(file.read_text())
        assert (file.name, line) == (file.name, len(file.read_text().splitlines()))
        assert not code.startswith("record_")


@pytest.mark.parametrize("seed", range(80))
def test_a_written_round_replays_to_itself(seed):
    (read,) = rounds(record(seed))
    assert (read.round.deal, read.round.gifts) == (finished(seed).deal, finished(seed).gifts)
    assert without_calls(read.round.history) == without_calls(finished(seed).history)
    assert read.round.tally == finished(seed).tally
    assert read.recorded == read.round.tally.score


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\n\n \t\n").encode(),
        lambda text: text.replace(" \n", "\n").rstrip().encode(),
        lambda text: text.replace(" ", "\t").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("latin-1"),
        lambda text: text.upper().encode(),
        lambda text: text.lower().encode(),
    ],
)
def test_a_record_reads_the_same_however_it_was_saved(saved, tmp_path):
    (tmp_path / "game.tch").write_bytes(saved(record(1, 2, names=("Jürgen", *NAMES[1:]))))
    read = list(replay_file(tmp_path / "game.tch"))
    assert [it.round for it in read] == [it.round for it in rounds(record(1, 2))]
    assert read[0].names[0].lower() == "jürgen"


@pytest.mark.parametrize(
    "name", ["<b>", "[red]", "a: b", "x passt.", "x gibt: y -z", "(2)", "Dr", "김 철수", "--", ""]
)
def test_no_name_breaks_a_record(name):
    assert rounds(record(3, names=(name,) * 4))[0].round == rounds(record(3))[0].round
    assert rounds(record(3).replace("south", name))[0].round == rounds(record(3))[0].round


def test_games_in_one_file_are_told_apart():
    text = record(1) + "--END GAME--\n" + record(2, 3) + record(4, names=("a", "b", "c", "d"))
    assert [it.game for it in rounds(text)] == [0, 1, 1, 2]


def test_a_wrong_written_score_is_reported_and_reading_goes_on():
    first, second = rounds(re.sub("Ergebnis.*", "Ergebnis: 5 - -5", record(1)) + record(2))
    assert (first.recorded, first.round.tally) == ((5, -5), finished(1).tally)
    assert second.recorded == finished(2).tally.score


def test_a_record_cut_off_at_any_line_is_unfinished_not_illegal():
    lines = record(1).splitlines(keepends=True)
    for end in range(1, len(lines) - 2, 3):
        assert [(it.round, it.recorded) for it in rounds("".join(lines[:end]))] == [(None, None)]


def test_an_illegal_line_is_named():
    lines = record(1).splitlines()
    lead = next(at for at, line in enumerate(lines) if "Rundenverlauf" in line) + 1
    leader = lines[lead].partition(":")[0]
    assert fault("\n".join([*lines[:lead], f"{leader} passt."])) == (lead + 1, "must_lead")
    assert fault("\n".join([*lines[:lead], f"{leader}: Xy"])) == (lead + 1, "unreadable")
    assert fault("\n".join([*lines[:lead], "Ergebnis: 0 - 0"])) == (lead + 1, "record_early_result")
    assert fault("\n".join([*lines[:2], lines[1].replace("(0)", "(1)")])) == (3, "record_dealt_twice")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", (1, "record_empty")),
        ("1. e4 e5\n", (1, "record_unknown_line")),
        ("\n(0)south: Ma\n", (2, "record_no_deal")),
        ("x" * (MAX_LINE + 1), (1, "record_long_line")),
    ],
)
def test_a_foreign_file_is_refused(text, expected):
    assert fault(text) == expected


@pytest.mark.parametrize("seed", range(40))
def test_any_damage_gives_a_reason_and_never_a_crash(seed):
    chance = Random(seed)
    for _ in range(8):
        lines = record(seed % 4).splitlines()
        at, other = chance.randrange(20 if seed % 2 else len(lines)), chance.choice(lines)
        cut = chance.randrange(len(lines[at]))
        lines[at : at + 1] = chance.choice([[], [other], [other, lines[at]], [lines[at][:cut] + other[cut:]]])
        try:
            assert rounds("\n".join(lines))
        except BadRecord as bad:
            assert bad.line > at
            assert Words("en").refusal(bad.refusal)


def played(rules, start=(0, 0)):
    """The rounds of a whole game, and the game at its end."""
    game, kept = Game(rules, finished(0), (), start), []
    gainful = next(it for it in map(finished, range(99)) if it.tally.score[0] > max(50, it.tally.score[1]))
    while not kept or game.winner is None:
        kept.append(RoundRecord(NAMES, gainful))
        game = with_round(game, kept[-1].round)
    return kept, game


@pytest.mark.parametrize(
    ("rules", "start"), [(Rules(2000), (1200, 900)), (Rules(300), (0, 0)), (Rules(rounds=2), (-25, 125))]
)
def test_a_record_keeps_its_games_rules_and_first_score(rules, start):
    (kept, game), usual = played(rules, start), record(40)
    *ours, next_game = rounds(write_tch(kept, game) + usual)
    assert [(it.game, it.situation.rules) for it in ours] == [(0, rules)] * len(kept) and ours[
        0
    ].situation.totals == start
    assert (
        tuple(map(sum, zip(ours[-1].situation.totals, ours[-1].round.tally.score, strict=True)))
        == game.totals
    )
    assert (next_game.game, next_game.situation.rules, next_game.situation.totals) == (1, Rules(), (0, 0))


def test_each_round_of_the_daily_deals_is_read_as_played_at_no_score_and_still_adds_up():
    kept, game = played(Rules(rounds=2))
    text = write_tch([RoundRecord(it.names, it.round, repeatable=True) for it in kept], game)
    *daily, first, second = rounds(text + write_tch(kept))
    assert text.startswith("Regeln Ziel=1000 Runden=2 Phoenix=0.5 Stand=0/0 Einzeln\n")
    assert [it.played_at for it in daily] == [REPEATABLE] * 2
    assert daily[1].situation.totals == second.played_at.totals == first.round.tally.score


def test_only_unusual_rules_are_written_and_as_one_line_before_the_first_deal():
    kept, game = played(Rules(300, high_phoenix=True))
    assert write_tch(kept, game) == "Regeln Ziel=300 Runden=0 Phoenix=1.5 Stand=0/0\n" + write_tch(kept)
    assert write_tch(*played(Rules())).startswith("---")


@pytest.mark.parametrize(
    "line", ["Regeln Ziel=500", "Regeln Ziel=2,000 Runden=0 Phoenix=0.5 Stand=0/0", "regeln: Stand = 420/180"]
)
def test_mistyped_rules_are_refused_and_not_skipped_as_a_title(line):
    with pytest.raises(BadRecord) as raised:
        rounds(f"{line}\n{record(40)}")
    assert (raised.value.line, raised.value.refusal.code) == (1, "records.refusal.bad_terms")
    assert len(rounds(f"Regeln wie immer\n{record(40)}")) == 1
