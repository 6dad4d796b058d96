"""A batch's one short cut: marching hours in which nothing can change pass together.

A logged journey never takes it, and the two must agree to the last bit.
"""

import numpy as np

from hexcrawl.expedition.tables import Tables
from hexcrawl.march.pace import count_hours
from hexcrawl.march.state import EPSILON, State


def quiet_hours_ahead(t: Tables, s: State) -> int:
    """Return how many hours after this one are within every limit, and in the same light."""
    gait, hour, f = t.gaits[s.mode][s.pace], s.clock % 24, t.figures
    same_light = (f.dawn if hour < f.dawn else f.dusk if hour < f.dusk else 24) - hour - 1
    effort_left = min(s.limit, t.ways[s.mode].day) - s.effort
    in_the_day = effort_left if gait.effort == 1 else effort_left // gait.effort
    # Adding several hours to a sum rounds just as adding them one by one does, while they are the less.
    exact = int(s.march_hours) - 1
    return max(0, min(same_light, in_the_day, gait.standard - s.stint, gait.maximum - s.spell, exact))


def skim(t: Tables, s: State, end: float) -> float:
    """Pass on to the hour in which a part of a step ends, or to the last quiet one. Return the hours passed."""
    hours = min(float(np.floor(abs(end - EPSILON))), float(s.quiet_hours))
    count_hours(s, int(hours), t.gaits[s.mode][s.pace].effort)
    s.quiet_hours -= int(hours)
    s.clock += int(hours)
    s.march_hours += hours
    return hours
