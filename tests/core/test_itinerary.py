"""The printed itinerary leaves out no date, and adds up to the journey."""

import pytest

import hexcrawl
from hexcrawl.output.text.routes import itinerary


def journey(start, goal, via=(), **orders):
    expedition = hexcrawl.Expedition("kingdom", orders=hexcrawl.Orders(**orders))
    return hexcrawl.plan_route(expedition, start, goal, via=via).journey


@pytest.mark.parametrize(
    ("start", "goal", "via", "orders"),
    [
        ("Aldermouth", "Barleycross", ["Aldermouth:two days", "Sallowford:3d"], {}),
        ("Aldermouth", "Qesh", ["Herring Quay:30h"], {"mode": "ship", "depart": "22:00"}),
        ("Aldermouth", "Qesh", [], {"mode": "ship", "depart": "00:00"}),
        ("Stiltby", "Fleecefold", ["Qesh:3h"], {"mode": "foot, ship"}),
    ],
)
def test_every_date_is_listed(start, goal, via, orders):
    made = journey(start, goal, via, **orders)
    days = made.calendar_days
    assert sorted({day.day for day in days}) == list(range(1, made.arrival.day + 1))
    assert sum(day.miles for day in days) == pytest.approx(made.miles)
    assert sum(day.march_hours for day in days) == pytest.approx(made.march_hours)
    assert [it.hex for it in days if it.ending == "camp"] == [
        it.hex for it in made.days if it.ending == "camp"
    ]


def test_a_night_at_sea_and_a_long_stay_are_named():
    rows = itinerary(journey("Herring Quay", "Qesh", ["Sealholm:3w"], mode="ship")).rows
    assert (rows[0][1], rows[0][-1][:12]) == ("08:00-24:00", "Night at sea")
    (stay,) = (index for index, row in enumerate(rows) if not row[1])
    assert rows[stay][-1] == f"Stay at Sealholm (2825) until day {rows[stay + 1][0]}"
