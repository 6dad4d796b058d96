"""The party's pace and speed at this moment."""

from hexcrawl.engine.pricing import add_relief, clear_relief, half_step_hours
from hexcrawl.engine.state import FORDING, State
from hexcrawl.engine.tables import Ground, StepCost, Tables, WeatherCost


def ground_of(t: Tables, cell: int) -> Ground:
    """Return what a cell is made of."""
    ground: Ground = t.grounds[t.ground[cell]]
    return ground


def cost_here(t: Tables, s: State) -> StepCost:
    """Return the half step that the party is on, or has just finished."""
    return t.step_costs[s.mode][ground_of(t, s.here).footing][s.side_type]


def over_water(t: Tables, s: State) -> bool:
    """Tell whether the party is flying where it cannot rest."""
    return t.modes[s.mode].must_land and cost_here(t, s).no_landing


def sky_here(t: Tables, s: State) -> WeatherCost:
    """Return the weather over the party."""
    return t.weather_costs[t.modes[s.mode].aloft][ground_of(t, s.here).weather][s.sky]


def is_dark(t: Tables, clock: int) -> bool:
    """Tell whether an hour starts between dusk and dawn."""
    hour = clock % 24
    return hour >= t.parameters.dusk or hour < t.parameters.dawn


def take_pace(t: Tables, s: State, wanted: int) -> None:
    """Take up a pace, or the fastest that fatigue and the mode allow. A new pace starts its counts afresh."""
    pace = t.paces[s.mode][min(wanted, t.fatigue_levels[s.fatigue_level].fastest)].pace
    if pace != s.pace:
        s.stint = s.spell = 0
    s.pace = pace
    s.speed_share = 1.0 if t.modes[s.mode].nonstop else t.fatigue_levels[s.fatigue_level].speed
    clear_relief(s)
    for index in range(len(t.trailblazing)):
        add_relief(t, s, index, s.relief[index])
    s.needs_pricing = True


def reprice(t: Tables, s: State) -> None:
    """Work out how long this part of the step takes, as things now stand."""
    going = cost_here(t, s)
    s.nonstop, s.dark = going.sailing, s.night and not going.sailing
    if s.part == FORDING:
        s.part_hours = float(t.crossing[s.mode, s.side_type])
    else:
        s.part_hours = half_step_hours(t, going, sky_here(t, s), s)
    s.part_hours = _on_grid(s.part_hours)
    s.hours_left, s.needs_pricing = _on_grid(s.share_left * s.part_hours), False


def _on_grid(hours: float) -> float:
    """Round to a multiple of 2⁻⁴² h. Their sums are exact, so skimming changes no bit of a result."""
    return hours + 1024.0 - 1024.0
