"""Meals, foraging and hunger."""

from hexcrawl.engine import dice
from hexcrawl.engine.events import FORAGE, HUNGER, MEAL, RESUPPLY, record
from hexcrawl.engine.fatigue import tire_everyone
from hexcrawl.engine.pace import cost_here
from hexcrawl.engine.state import State
from hexcrawl.engine.tables import SETTLEMENT, Tables


def resupply(t: Tables, s: State) -> None:
    """Fill the packs again if the party is in a settlement."""
    if s.rations_eaten and t.marks[s.here] & SETTLEMENT:
        s.rations_eaten = 0
        record(s, RESUPPLY)


def eat(t: Tables, s: State) -> None:
    """Eat the day's meal: a settlement's food, or what was foraged, and then from the packs."""
    found = t.parameters.members if t.marks[s.here] & SETTLEMENT else _forage(t, s)
    wanted = max(s.rations_eaten + t.parameters.members - found, 0)
    s.foraged = False
    s.rations_needed = max(s.rations_needed, wanted)
    s.rations_eaten = min(wanted, t.parameters.rations)
    if wanted <= t.parameters.rations:
        s.hungry_days = 0
        record(s, MEAL, t.parameters.rations - s.rations_eaten)
        return
    s.hungry_days += 1
    s.days_hungry += 1
    record(s, HUNGER, s.hungry_days)
    if s.hungry_days > t.parameters.fasting_days:
        tire_everyone(t, s, True)


def _forage(t: Tables, s: State) -> int:
    dc = cost_here(t, s).forage_dc
    if not (s.foraged and s.rolls_foraging and dc):
        return 0
    total = dice.check(s, t.foraging, dice.FORAGING, 0, s.clock // 24, dc)
    found = 1 + (total - dc) // t.parameters.ration_every if total >= dc else 0
    record(s, FORAGE, total, dc, found)
    return found
