"""Meals, foraging and hunger."""

from hexcrawl.expedition.tables import SETTLEMENT, Tables
from hexcrawl.march import dice
from hexcrawl.march.fatigue import tire_everyone
from hexcrawl.march.happenings import FORAGE, HUNGER, MEAL, RESUPPLY, record
from hexcrawl.march.pace import going_here
from hexcrawl.march.state import State


def resupply(t: Tables, s: State) -> None:
    """Fill the packs again if the party is in a settlement."""
    if s.eaten and t.marks[s.here] & SETTLEMENT:
        s.eaten = 0
        record(s, RESUPPLY)


def eat(t: Tables, s: State) -> None:
    """Eat the day's meal: a settlement's food, or what was foraged, and then from the packs."""
    found = t.figures.members if t.marks[s.here] & SETTLEMENT else _forage(t, s)
    wanted = max(s.eaten + t.figures.members - found, 0)
    s.foraged = False
    s.most_eaten = max(s.most_eaten, wanted)
    s.eaten = min(wanted, t.figures.rations)
    if wanted <= t.figures.rations:
        s.hungry_days = 0
        record(s, MEAL, t.figures.rations - s.eaten)
        return
    s.hungry_days += 1
    s.days_hungry += 1
    record(s, HUNGER, s.hungry_days)
    if s.hungry_days > t.figures.fasting_days:
        tire_everyone(t, s, True)


def _forage(t: Tables, s: State) -> int:
    dc = going_here(t, s).forage_dc
    if not (s.foraged and s.rolls_foraging and dc):
        return 0
    total = dice.check(s, t.foraging, dice.FORAGING, 0, s.clock // 24, dc)
    found = 1 + (total - dc) // t.figures.ration_every if total >= dc else 0
    record(s, FORAGE, total, dc, found)
    return found
