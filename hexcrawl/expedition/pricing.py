"""The price of half a step. The planner, the march and `--explain` all go by it.

These are plain scalar functions, so that numba can compile them for a batch.
"""

from dataclasses import dataclass

from hexcrawl.expedition.tables import Going, Sky, Tables, Trailblazer

# House rules can stack negative modifiers, but no step is ever free.
LEAST_TIME = 0.05


@dataclass(slots=True)
class Conditions:
    """What the price depends on besides the ground and the weather."""

    mode: int = 0
    pace: int = 0
    dark: bool = False
    overtime: bool = False
    vigour: float = 1.0  # the share of its speed that fatigue leaves the party
    terrain_relief: float = 0.0
    path_relief: float = 0.0
    weather_relief: float = 0.0
    shared_relief: float = 0.0


def half_steps_an_hour(t: Tables, going: Going, sky: Sky, now: Conditions) -> float:
    """Return the party's speed in half steps; 0 where it cannot move."""
    return open_mph(t, going, now) / (t.figures.half_miles * time_factor(t, going, sky, now))


def open_mph(t: Tables, going: Going, now: Conditions) -> float:
    """Return the party's speed before any modifier."""
    gait = t.gaits[now.mode][min(now.pace, going.fastest)]
    own_mph = gait.overtime_mph if now.overtime else gait.mph
    return own_mph * now.vigour * going.own + going.current


def time_factor(t: Tables, going: Going, sky: Sky, now: Conditions) -> float:
    """Return the multiplier of time: 1 plus the added shares, times whatever slows the party."""
    added = added_time(going, sky, now)
    slow = going.slow * sky.slow
    limited = max(going.limited, sky.limited)
    if now.dark:
        added += t.figures.dark_added
        slow *= t.figures.dark_slow
        limited = max(limited, t.figures.dark_limited)
    return max(1 + added, LEAST_TIME) * slow * (1 + limited * (t.figures.limited_slow - 1))


def added_time(going: Going, sky: Sky, now: Conditions) -> float:
    """Return terrain + path + weather, less what trailblazing takes off."""
    path = relieved(going.path, now.path_relief)
    spent_on_path = min(max(path, 0.0), now.shared_relief)
    weather = relieved(sky.added, now.weather_relief + now.shared_relief - spent_on_path)
    return relieved(going.terrain, now.terrain_relief) + path - spent_on_path + weather


def relieved(modifier: float, relief: float) -> float:
    """Take points off a modifier. Nothing falls below zero, and what was below it stays."""
    return max(modifier - relief, min(modifier, 0.0))


def relief_for(check: Trailblazer, total: int) -> float:
    """Return the points that a trailblazing total takes off."""
    return check.takes_off * (1 + (total - check.dc) // check.again_every) if total >= check.dc else 0.0


def clear_relief(now: Conditions) -> None:
    """Forget all trailblazing."""
    now.terrain_relief = now.path_relief = now.weather_relief = now.shared_relief = 0.0


def add_relief(t: Tables, now: Conditions, index: int, relief: float) -> None:
    """Count one check's points, if that check helps at the present pace."""
    check = t.trailblazers[index]
    if not t.gaits[now.mode][now.pace].trailblazes >> index & 1:
        return
    if check.shared:
        now.shared_relief += relief
    else:
        now.terrain_relief += relief * check.terrain
        now.path_relief += relief * check.path
        now.weather_relief += relief * check.weather
