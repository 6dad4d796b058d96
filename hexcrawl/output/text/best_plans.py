"""The plans that a search found, in words."""

from hexcrawl.common.wording import a_chance, counted, in_a_list, percent
from hexcrawl.output.text import odds
from hexcrawl.results.best_plans import LIKELY, BestPlans


def advice(best: BestPlans) -> str:
    """Return which plan to follow and why, after saying so if none is likely to succeed."""
    name, (usual_name, usual) = best.recommended, next(iter(best.batches.items()))
    winner = best.batches[name]
    if not winner.elapsed_hours:
        return "No plan arrives."
    if "safest" in best.plans[name].best_for:
        why = f"It has {a_chance(winner.success or 0)} of {odds.aim(winner)}"
        against = f", against {percent(usual.success or 0)} {usual_name}"
    else:
        why = f"It arrives soonest, usually by {odds.when(winner, winner.elapsed_hours.p50)}"
        hours = usual.elapsed_hours
        against = f", against {odds.when(usual, hours.p50)} {usual_name}" if hours else ""
    verdict = f"Best plan: {name}. {why}{against * (winner is not usual)}."
    return f"{_bad_news(best)}{odds.danger(winner)}{verdict}{odds.price(best, name, usual_name)}"


def _bad_news(best: BestPlans) -> str:
    if not best.is_unlikely:
        return ""
    winner = best.batches[best.recommended]
    news = f"No plan is likely to {odds.aim(winner, 'to')}"
    if winner.races and (winner.all_on_time is None or winner.all_on_time >= LIKELY):
        return f"{news}. "
    if not best.earliest_likely:
        return f"{news}, or to arrive at all. "
    day, name = best.earliest_likely
    chance, date = percent(best.batches[name].by_day[day]), winner.route.expedition.almanac.name(day)
    number = list(best.batches).index(name) + 1
    return f"{news}. The earliest likely arrival is on {date} ({chance} with plan {number}). "


def title(best: BestPlans, name: str) -> str:
    """Return what a plan is best for, such as "Safest and least tiring"."""
    aims = in_a_list(best.plans[name].best_for)
    return ": ".join(filter(None, [name * (name == next(iter(best.plans))), aims])).capitalize()


def method(best: BestPlans) -> str:
    """Return where the figures come from."""
    batch = best.batches[best.recommended]
    dice = f"{counted(batch.runs, 'run')}, seed {batch.seed}"
    return f"The best of {counted(best.tried, 'plan')} tried, rolled again on fresh dice: {dice}."


def figures(best: BestPlans, name: str) -> str:
    """Return a plan's row of the table as a sentence."""
    batch = best.batches[name]
    if not (hours := batch.elapsed_hours):
        return "It never arrives."
    said = [] if batch.success is None else [f"{percent(batch.success)} chance of {odds.aim(batch)}."]
    said.append(f"Usually there by {odds.when(batch, hours.p50)}.")
    if share := batch.outcomes["collapsed"]:
        said.append(f"Fatal in {percent(share)} of runs.")
    return " ".join([*said, f"Fatigue in {percent(batch.mishaps['fatigued'])} of runs."])
