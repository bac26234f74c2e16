from datetime import date, datetime

import pytest

from tichu_core.club import seasons
from tichu_core.present.club import typed_dates as dates
from tichu_core.rules.refusal import Refusal

TODAY, BEGUN = date(2031, 2, 12), date(2031, 1, 1)  # a Wednesday


def spans(text):
    return [f"{first} {last}" for first, last in dates.read_span(text, TODAY, BEGUN)]


@pytest.mark.parametrize(
    "text",
    [
        *("1 September to 30 June", "Sep 1st - June 30th, 2031", "2030-09-01 - 2031-06-30", "1.9.-30.6."),
        *("vom 1. September bis 30. Juni", "9월 1일 ~ 6월 30일", "2030년 9월 1일부터 2031년 6월 30일까지"),
        *("από 1 Σεπτεμβρίου έως 30 Ιουνίου", "1 ΣΕΠΤΕΜΒΡΙΟΥ – 30 ιουνιου", "1.9.30 bis 30.6.31"),
        *("September through June", "9월부터 6월까지"),
    ],
)
def test_a_season_is_read_as_people_write_it(text):
    assert spans(text) == ["2030-09-01 2031-06-30"]


def test_a_day_that_can_be_read_in_two_ways_has_both():
    assert spans("5/6") == ["2031-01-01 2031-05-06", "2031-01-01 2031-06-05"]
    assert spans("30/6") == spans("6/30") == spans("Monday 30 June") == ["2031-01-01 2031-06-30"]


@pytest.mark.parametrize(
    "text", ["soon", "31 June", "1 2 3 4", "9" * 70, "30 June " * 99, "1.1.0001", "June"]
)
def test_what_is_no_date_is_refused(text):
    with pytest.raises(Refusal, match="season_form"):
        spans(text)


def times(text):
    read = dates.read_times(text, datetime(2031, 2, 12, 9))
    return read and [f"{it:%d %H:%M}" for it in read if it.year == 2031]


@pytest.mark.parametrize(
    "text",
    [
        *("Friday 20:00", "fri at 8pm", "8 p.m. on Friday", "14 February 20:00", "2031-02-14 20:00"),
        *("Freitag um 20 Uhr", "Fr 20.00", "14.2. 20h", "금요일 저녁 8시", "2월 14일 20시"),
        *(
            "Παρασκευή στις 8 μ.μ.",
            "παρασκευη 20:00",
            "την Παρασκευή στις 8 το βράδυ",
            "κάθε Παρασκευή 20:00",
        ),
        *("every Friday 20:00.", "Fridays 8-11pm", "Friday evening at 8", "2031-02-14T20:00:00"),
        *("jeden Freitag 20 Uhr", "freitags ab 20h", "Freitagabend 8 Uhr", "übermorgen 20:00-23:00"),
        *("매주 금요일 20시에", "이번 주 금요일 밤 8시", "모레 오후 8시부터"),
    ],
)
def test_a_night_is_set_as_people_write_it(text):
    assert times(text) == ["14 20:00"]


def test_an_hour_can_be_in_the_morning_or_the_evening_and_a_name_is_no_time():
    assert times("Friday at 8") == ["14 08:00", "14 20:00"]
    assert [times(it) for it in ("", "Night 12", "Friday fun", "2031", "7")] == [None] * 5
    assert [times(it) for it in ("Wednesday", "Friday night", "2031 시즌")] == [None] * 3


def test_half_hours_midnight_and_next_week_are_read():
    assert times("Freitagabend halb 8") == times("금요일 저녁 7시 반") == ["14 19:30"]
    assert times("Friday 24:00") == times("금요일 밤 12시") == ["15 00:00"]
    assert times("next Thurs 7pm") == times("다음 주 목요일 19시") == ["13 19:00", "20 19:00"]


@pytest.mark.parametrize(
    "text", ["Fryday 20:00", "Fryday 8pm", "Freitg 20 Uhr", "글피 8시", "Friday", "14.2."]
)
def test_what_looks_like_a_time_never_becomes_the_name_of_a_night_that_opens_now(text):
    with pytest.raises(Refusal, match="night_form"):
        times(text)


def test_a_zone_is_known_by_its_city_in_any_language():
    typed = ("europe/zurich", "Zürich", "서울", "ΑΘΗΝΑ", "new york")
    zones = ["Europe/Zurich", "Europe/Zurich", "Asia/Seoul", "Europe/Athens", "America/New_York"]
    assert list(map(dates.read_zone, typed)) == zones
    assert [dates.read_zone(it) for it in ("Schweiz", "switzerland", "한국", "Ελλάδα")] == zones[:4]
    for neither in ("../../etc/passwd", "United States"):
        with pytest.raises(Refusal, match="zone_form"):
            dates.read_zone(neither)


def test_every_day_is_in_one_season_and_a_past_one_keeps_its_dates():
    own = seasons.with_dates((), date(2030, 11, 5), date(2031, 2, 20), TODAY)
    own = seasons.with_dates(own, date(2031, 5, 1), date(2031, 8, 9), TODAY)
    it, found = seasons.season_on(own, date(2030, 10, 9)), []
    for _ in range(6):
        found.append(f"{it.first:%m-%d} {it.last:%m-%d}")
        it = seasons.season_on(own, it.last + seasons.ONE_DAY)
    assert found == ["10-01 11-04", "11-05 02-20", "02-21 03-31", "04-01 04-30", "05-01 08-09", "08-10 09-30"]
    with pytest.raises(Refusal, match="season_overlaps"):
        seasons.with_dates(own, date(2031, 2, 1), date(2031, 9, 9), date(2031, 3, 1))


@pytest.mark.parametrize(("month", "next_from"), [(3, [(5, 1)]), (6, [(6, 21)]), (8, [])])
def test_the_next_season_keeps_the_days_that_the_present_one_does_not_take(month, next_from):
    last = date(2031, 8, 9)
    own = seasons.with_dates((), date(2031, 5, 1), last, TODAY)
    assert seasons.with_dates(own, BEGUN, date(2031, month, 20), TODAY) == (
        seasons.Season(BEGUN, date(2031, month, 20)),
        *(seasons.Season(date(2031, *it), last) for it in next_from),
    )
