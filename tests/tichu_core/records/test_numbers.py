import pytest

from tichu_core.records.numbers import read_number


@pytest.mark.parametrize(
    "text", ["1500", " 1,500\r\n", "1.500", "1'500", "1’500", "1 500", "1\u202f500", "１５００", "+1500"]
)
def test_a_number_reads_with_each_language_s_separator(text):
    assert read_number(text) == 1500


def test_a_number_can_be_large_or_below_zero():
    assert (read_number("2.000.000"), read_number("-1,050")) == (2_000_000, -1050)


@pytest.mark.parametrize("text", ["", "10.5", "1,50", "1500,000", "1e3", "five", "1" * 5000, "--5"])
def test_anything_else_is_no_number(text):
    assert read_number(text) is None
