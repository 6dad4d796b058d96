"""What the march reports, as numbers. The wording lives in `hexcrawl.results`."""

from typing import NamedTuple

from hexcrawl.engine.state import AT_CENTRE, ENTERING, FORDING, State

# Each kind, with the values that it carries
HOUR = 0  # an hour's march begins: whether it is dark
TRAILBLAZING = 1  # check, total, relief
ENDURANCE = 2  # roller, total (or if not rolled, the total needed), DC, whether it was rolled, penalty
REST = 3  # reason, until
CAMP = 4  # reason, until
STAY = 5  # -, until
DAY = 6  # a day's march begins
PACE = 7  # the former pace
FATIGUE = 8  # roller, level, former level, whether hunger caused it
HARM = 9  # points
ENTER = 10
FORD = 11  # hours
MODE = 12  # the former mode, hours
WEATHER = 13
NAVIGATION = 14  # total, DC, whether already lost
LOST = 15  # the side meant, the side taken
FOUND = 16  # how, hours
FORD_TEST = 17  # total, DC, hexes carried so far
SWEPT = 18  # hexes, hours
ENCOUNTER = 19  # line of the table, member, hours
FORAGE = 20  # total, DC, rations
MEAL = 21  # rations left
HUNGER = 22  # days
RESUPPLY = 23
END = 24  # outcome

# Why the party halts
DAY_DONE, AT_MAXIMUM, NIGHTFALL, FAILED_TEST, TOO_TIRED, AT_STANDARD, AWAITING_LIGHT, ORDERED = range(8)
BEFORE_CROSSING = 8
# How a lost party finds out
BY_ROLL, BY_LANDMARK, BY_OBSTACLE, BY_DISTANCE = range(4)


class Happening(NamedTuple):
    """One thing that happened, with where the party stood at that instant."""

    kind: int
    values: tuple[float, ...]
    clock: float
    here: int
    cell: int
    next_cell: int
    share: float  # of the step from `cell` to `next_cell`
    side_kind: int
    believed: int  # `here` unless the party is lost
    mode: int
    pace: int
    sky: int
    steps: float
    march_hours: float


def share_done(s: State) -> float:
    """Return how much of its step the party has behind it."""
    walked = 0.0 if s.part in (AT_CENTRE, FORDING) else (1 - s.share_left) / 2
    return walked + 0.5 * (s.part in (FORDING, ENTERING))


def record(s: State, kind: int, *values: float) -> None:
    """Add to the journey's log. In a batch this compiles to nothing."""
    share = share_done(s)
    believed = s.believed if s.veer else s.here
    place = int(s.here), int(s.cell), int(s.next_cell), share, int(s.side_type), int(believed)
    s.log.append(
        Happening(
            kind,
            values,
            s.clock + s.hour_fraction,
            *place,
            s.mode,
            s.pace,
            s.sky,
            s.steps + share,
            s.march_hours,
        )
    )
