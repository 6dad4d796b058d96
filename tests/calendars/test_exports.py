"""Simple Calendar's and Fantasy-Calendar's files: small ones made here, and the real samples."""

import datetime
import json
import os
from pathlib import Path

import pytest

from hexcrawl import InputError
from hexcrawl.formats.calendars import load_calendar, read_calendar
from hexcrawl.world.calendar.typed_dates import read_date

FOLDER = os.environ.get("HEXCRAWL_SAMPLE_MAPS")
needs_samples = pytest.mark.skipif(not FOLDER, reason="HEXCRAWL_SAMPLE_MAPS is not set")


def sample(name):
    path = Path(FOLDER).parent / "samples" / "calendars" / f"{name}.json"
    return load_calendar(path), json.loads(path.read_text(encoding="utf-8"))


def simple_document(**changes):
    months = [
        {"name": "Wax", "numberOfDays": 4, "numberOfLeapYearDays": 3},
        {"name": "Fair", "numberOfDays": 0, "numberOfLeapYearDays": 1, "intercalary": True},
        {"name": "Wane", "numberOfDays": 3, "numberOfLeapYearDays": 3, "startingWeekday": None},
    ]
    calendar = {
        "months": months,
        "weekdays": [{"name": it} for it in "ABC"],
        "leapYear": {"rule": "custom", "customMod": 2},
        "year": {"yearZero": 10, "firstWeekday": 1},
        "currentDate": {"year": 10, "month": 0, "day": 0},
    }
    return {"calendars": [calendar | changes]}


def simple(**changes):
    return read_calendar(json.dumps(simple_document(**changes)).encode(), "small")


def fantasy_document(leap_days=(), overflow=True, **changes):
    year = {
        "first_day": 2,
        "overflow": overflow,
        "global_week": list("ABC"),
        "timespans": [
            {"name": "Wax (Early)", "length": 4, "interval": 1},
            {"name": "Wane", "length": 2, "interval": 2, "offset": 1},
        ],
        "leap_days": leap_days,
    }
    today = {"year": 1, "timespan": 0, "day": 1}
    return {"static_data": {"year_data": year} | changes, "dynamic_data": today}


def fantasy(*given, **changes):
    return read_calendar(json.dumps(fantasy_document(*given, **changes)).encode(), "small")


def days(calendar, count, first=None):
    first = calendar.today if first is None else read_date(calendar, first)
    return [calendar.date(first + it) for it in range(count)]


def written(calendar, count):
    return ", ".join(f"{it.short} {it.weekday or '-'}" for it in days(calendar, count))


def test_simple_calendars_leap_years_may_shorten_a_month_and_add_a_festival():
    assert written(simple(), 12) == (
        "1 Wax B, 2 Wax C, 3 Wax A, Fair -, 1 Wane B, 2 Wane C, 3 Wane A, "
        "1 Wax B, 2 Wax C, 3 Wax A, 4 Wax B, 1 Wane C"
    )


def test_simple_calendars_seasons_keep_their_icon_and_any_daylight_that_was_set():
    def seasons(sunrise):
        first = {"name": "Rime", "icon": "winter", "startingMonth": 2, "startingDay": 1}
        return simple(seasons=[first | {"sunriseTime": sunrise, "sunsetTime": 64800}]).seasons

    assert [(it.like, it.daylight) for it in (*seasons(21600), *seasons(31000))] == [
        ("winter", None),
        ("winter", (9, 18)),
    ]


def test_simple_calendars_moon_starts_again_in_each_leap_year():
    phases = [{"name": "New Moon", "length": 1}, {"name": "Old", "length": 4}]
    first = {"year": 0, "month": 0, "day": 1, "yearReset": "leap-year"}
    calendar = simple(moons=[{"name": "M", "cycleLength": 5, "firstNewMoon": first, "phases": phases}])
    new = [it.text for it in days(calendar, 21) if it.moons == {"M": "new"}]
    assert new == ["2 Wax 10", "3 Wane 10", "1 Wane 11", "2 Wax 12", "3 Wane 12"]


def test_fantasy_calendars_leap_months_and_days_within_a_month():
    fair = {
        "name": "Fair",
        "timespan": 0,
        "interval": "1",
        "intercalary": True,
        "day": 2,
        "not_numbered": True,
    }
    calendar = fantasy([fair, {"name": "More", "timespan": 0, "interval": "2"}])
    assert written(calendar, 14) == (
        "1 Wax B, 2 Wax C, Fair -, 3 Wax A, 4 Wax B, 1 Wane C, 2 Wane A, "
        "1 Wax B, 2 Wax C, Fair -, 3 Wax A, 4 Wax B, 5 Wax C, 1 Wax A"
    )
    assert written(fantasy(overflow=False), 5) == "1 Wax A, 2 Wax B, 3 Wax C, 4 Wax A, 1 Wane A"
    assert read_date(calendar, "2 Early 1") == read_date(calendar, "2 Wax (Early) 1") == 1


def test_fantasy_calendars_intervals_leave_years_out():
    calendar = fantasy([{"timespan": 0, "interval": "4,+400,!+100", "offset": 0}])
    assert [len(calendar.layout(year)) for year in (1900, 2000, 2022, 2024)] == [4, 5, 4, 5]


def test_fantasy_calendars_seasons_may_go_by_their_lengths():
    data = [
        {"name": "Wet", "transition_length": 1.5, "duration": 1},
        {"name": "Dry", "transition_length": 1.5},
    ]
    calendar = fantasy(
        seasons={"data": data, "global_settings": {"periodic_seasons": True, "season_offset": 1}}
    )
    assert "".join(it.season[0] for it in days(calendar, 9)) == "DWWWDWWWD"


def test_fantasy_calendars_moons_unless_hidden_from_the_players():
    moons = [
        {"name": "Even", "cycle": 4, "shift": 1, "granularity": 4},
        {"name": "Odd", "custom_phase": True, "custom_cycle": "0,0,2", "granularity": 4},
        {"name": "Secret", "cycle": 4, "hidden": True},
    ]
    assert [it.moons for it in days(fantasy(moons=moons), 3)] == [
        {"Even": "last quarter", "Odd": "new"},
        {"Even": "new", "Odd": "new"},
        {"Even": "first quarter", "Odd": "full"},
    ]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: simple(time={"hoursInDay": 20}), "day has 20 hours"),
        (lambda: simple(time={"minutesInHour": 100}), "100 minutes"),
        (lambda: simple(leapYear={"rule": "lunar"}), '"lunar"'),
        (lambda: simple(months=[]), "no month"),
        (
            lambda: simple(seasons=[{"name": "Mud", "startingMonth": 3, "startingDay": 0}]),
            '"Mud" is in month 4',
        ),
        (lambda: fantasy(clock={"enabled": True, "hours": 30}), "day has 30 hours"),
        (lambda: fantasy(eras=[{"name": "Ruin", "settings": {"ends_year": True}}]), '"Ruin" ends its year'),
        (lambda: fantasy([{"name": "Odd", "timespan": 0, "adds_week_day": True}]), '"Odd" adds a weekday'),
        (lambda: fantasy([{"name": "Odd", "timespan": 1, "interval": "4"}]), 'in the leap month "Wane"'),
        (lambda: fantasy([{"name": "Odd", "timespan": 0, "interval": "often"}]), "expected an interval"),
        (
            lambda: fantasy([{"name": "Odd", "timespan": 0, "interval": "99991,99989"}]),
            "repeat their pattern",
        ),
        (lambda: read_calendar(b'{"tiles": []}', "map"), "not a calendar"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(make, message):
    with pytest.raises(InputError, match=message):
        make()


@needs_samples
def test_the_sample_gregorian_agrees_with_pythons_and_with_an_eclipse():
    calendar, _ = sample("gregorian")
    for offset in range(-50_000, 50_000, 331):
        ours, true = (
            calendar.date(calendar.today + offset),
            datetime.date(2022, 3, 29) + datetime.timedelta(offset),
        )
        assert (ours.text, ours.weekday) == (f"{true.day} {true:%B %Y}", f"{true:%A}")
    assert "new" in [it.moons["Moon"] for it in days(calendar, 3, "20 August 2017")]


@needs_samples
@pytest.mark.parametrize("name", ["harptos", "forbidden-lands"])
def test_simple_calendars_samples_agree_with_a_count_of_every_day(name):
    calendar, document = sample(name)
    file, number, weekday, expected = document["calendar"], 0, 0, {}
    last_year = file["currentDate"]["year"] + 1
    for year in range(last_year + 1):
        for month in file["months"]:
            length = month["numberOfLeapYearDays" if year % 4 == 0 else "numberOfDays"]
            for day in range(length if year >= last_year - 1 else 0):
                named = file["weekdays"][(weekday + day) % len(file["weekdays"])]["name"]
                expected[number + day] = (
                    year,
                    month["name"],
                    day + 1,
                    None if month["intercalary"] else named,
                )
            number, weekday = number + length, weekday + length * (not month["intercalary"])
    assert {
        n: (it.year, it.month, it.day, it.weekday) for n in expected for it in [calendar.date(n)]
    } == expected


@needs_samples
def test_the_moons_of_simple_calendars_samples():
    harptos, _ = sample("harptos")
    # Its new moon is 15 days after Midwinter in a leap year, and its cycle of 30.45 days is half a day ahead.
    new = [it.short for it in days(harptos, 80, "Midwinter 1496") if it.moons["Selûne"] == "new"]
    assert new == ["15 Alturiak", "15 Ches", "16 Tarsakh"]
    lands, _ = sample("forbidden-lands")
    since_the_first = 1165 * 364 - 1  # from 2 Springrise 0 to today, 1 Springrise 1165
    assert [it.moons["Moon"] for it in days(lands, 30)].index("new") == -since_the_first % 30


@needs_samples
@pytest.mark.parametrize(
    ("name", "today", "weekday"),
    [("harptos-custom-export", "2 Marpenoth 1498", "II"), ("imperial-export", "336 Month 1 1135", "Sixday")],
)
def test_fantasy_calendars_samples_agree_with_the_tools_own_count_of_days(name, today, weekday):
    calendar, document = sample(name)
    assert calendar.today == document["dynamic_data"]["epoch"] == read_date(calendar, today)
    assert (calendar.date(calendar.today).text, calendar.date(calendar.today).weekday) == (today, weekday)
    for era in document["static_data"]["eras"]:
        assert calendar.date(era["date"]["epoch"]).text == f"Holiday {era['date']['year']}"


@needs_samples
def test_the_two_samples_of_harptos_agree_but_for_spelling():
    (one, _), (other, _) = sample("harptos"), sample("harptos-custom-export")
    for a, b in zip(*(days(it, 731, "1 Hammer 1496") for it in (one, other)), strict=True):
        assert (a.year, a.day, a.month[:3]) == (b.year, b.day, b.month.removeprefix("The ")[:3])
    assert [it.text for it in days(other, 4, "30 Flamerule 1496")][1:] == [
        "Midsummer 1496",
        "Shieldsmeet 1496",
        "1 Eleasis 1496",
    ]
    # The lore has the moon full at midnight on 1 Hammer 1372, and in each leap year after.
    assert [days(other, 1, f"1 Hammer {year}")[0].moons["Selúne"] for year in (1372, 1496)] == ["full"] * 2
