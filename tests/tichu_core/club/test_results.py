import pytest

from tichu_core.club.results import Doubt, doubt, read_result
from tichu_core.rules.refusal import Refusal
from tichu_core.table.options import Options


@pytest.mark.parametrize(
    "text",
    [
        *("3 1005 595", "#3 1005:595", "3: 1,005 - 595", "3. 1005-595", " 3\t1005 – 595\r\n", "3,1005,595"),
        *("３ １００５：５９５", "3번 1005점 대 595점", "\ufeff3 1005 VS 595", "3) 1005/595.", "3 1005- 595"),
        *("3 1.005 zu 595", "3. 1’005:595", "3 1.005 Punkte zu 595 Punkte."),
    ],
)
def test_a_result_reads_as_people_write_it(text):
    assert read_result(text, {"번", "점", "대", "vs", "zu", "punkte"}) == (3, (1005, 595))


@pytest.mark.parametrize("text", ["3 1005 -105", "3 1005:−105", "3 1005 - -105", "3 1005--105"])
def test_a_score_can_be_below_zero(text):
    assert read_result(text) == (3, (1005, -105))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "3",
        "1005 595",
        "3 1005 595 0",
        "3 lots 5",
        "3 1000 minus 100",
        "3 1.005",
        "1.000 600",
        "3 1005 595" + " " * 99,
    ],
)
def test_anything_else_is_refused(text):
    with pytest.raises(Refusal, match="result_form"):
        read_result(text)


@pytest.mark.parametrize(
    ("score", "rounds", "expected"),
    [
        ((1005, 595), 0, None),
        ((1004, 596), 0, Doubt.NOT_FIVES),
        ((1005, 590), 0, Doubt.NOT_HUNDREDS),
        ((105, 595), 0, Doubt.SHORT),
        ((10005, 595), 0, Doubt.HIGH),
        ((105, 295), 4, None),
        ((2005, 295), 4, Doubt.HIGH),
    ],
)
def test_a_score_that_no_game_gives_is_doubted(score, rounds, expected):
    assert doubt(score, Options(rounds=rounds)) is expected
