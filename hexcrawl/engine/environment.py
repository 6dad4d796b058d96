"""The sky. It depends on the seed, the run, the climate and the time, never on the route."""

from hexcrawl.engine import dice
from hexcrawl.engine.events import WEATHER, record
from hexcrawl.engine.pace import ground_of
from hexcrawl.engine.state import State
from hexcrawl.engine.tables import NO_CLIMATE, Tables, Transition


def look_up(t: Tables, s: State) -> None:
    """Bring the sky over the party up to date."""
    ground = ground_of(t, s.here)
    sky = ground.usual_sky
    if s.clock < len(t.fixed_sky) and t.fixed_sky[s.clock]:
        sky = int(t.fixed_sky[s.clock])
    elif s.rolls_weather and ground.climate != NO_CLIMATE:
        sky = int(t.spell_sky[air_now(t, s, ground.climate)])
    if sky != s.sky:
        s.sky, s.needs_pricing = sky, True
        record(s, WEATHER)


def air_now(t: Tables, s: State, climate: int) -> int:
    """Return the state of a climate's chain, first taking any steps that the party has missed."""
    while s.air_steps[climate] * t.parameters.sky_step <= s.clock:
        step = s.air_steps[climate]
        choices = t.next_spells[s.air[climate]] if step else t.first_spells[climate]
        s.air[climate] = _choose(choices, dice.fraction(s, dice.SKY, climate, step))
        s.air_steps[climate] += 1
    return s.air[climate]


def _choose(choices: list[Transition], chance: float) -> int:
    index = 0
    while chance >= choices[index].up_to:
        index += 1
    return choices[index].state
