"""The party's pace and speed at this moment."""

from hexcrawl.expedition.pricing import add_relief, clear_relief, half_step_hours
from hexcrawl.expedition.tables import Going, Ground, Sky, Tables
from hexcrawl.march.state import FORDING, State


def ground_of(t: Tables, cell: int) -> Ground:
    """Return what a cell is made of."""
    ground: Ground = t.grounds[t.ground[cell]]
    return ground


def going_here(t: Tables, s: State) -> Going:
    """Return the half step that the party is on, or has just finished."""
    return t.going[s.mode][ground_of(t, s.here).footing][s.kind]


def over_water(t: Tables, s: State) -> bool:
    """Tell whether the party is flying where it cannot rest."""
    return t.ways[s.mode].must_land and going_here(t, s).no_landing


def sky_here(t: Tables, s: State) -> Sky:
    """Return the weather over the party."""
    return t.skies[t.ways[s.mode].aloft][ground_of(t, s.here).weather][s.sky]


def is_dark(t: Tables, clock: int) -> bool:
    """Tell whether an hour starts between dusk and dawn."""
    hour = clock % 24
    return hour >= t.figures.dusk or hour < t.figures.dawn


def take_pace(t: Tables, s: State, wanted: int) -> None:
    """Take up a pace, or the fastest that fatigue and the mode allow. A new pace starts its counts afresh."""
    pace = t.gaits[s.mode][min(wanted, t.tiredness[s.level].fastest)].pace
    if pace != s.pace:
        s.stint = s.spell = 0
    s.pace = pace
    s.vigour = 1.0 if t.ways[s.mode].nonstop else t.tiredness[s.level].speed
    clear_relief(s)
    for index in range(len(t.trailblazers)):
        add_relief(t, s, index, s.relief[index])
    s.stale = True


def reprice(t: Tables, s: State) -> None:
    """Work out how long this part of the step takes, as things now stand."""
    going = going_here(t, s)
    s.nonstop, s.dark = going.sailing, s.night and not going.sailing
    if s.part == FORDING:
        s.part_hours = float(t.crossing[s.mode, s.kind])
    else:
        s.part_hours = half_step_hours(t, going, sky_here(t, s), s)
    s.part_hours = _on_grid(s.part_hours)
    s.hours_left, s.stale = _on_grid(s.share_left * s.part_hours), False


def _on_grid(hours: float) -> float:
    """Round to a multiple of 2⁻⁴² h. Their sums are exact, so skimming changes no bit of a result."""
    return hours + 1024.0 - 1024.0
