"""The plans that a search found, in words."""

from hexcrawl.common.wording import counted, in_a_list, percent
from hexcrawl.output.text import odds
from hexcrawl.results.best_plans import BestPlans


def advice(best: BestPlans) -> str:
    """Return which plan to follow and why, after saying so if none is likely to be in time."""
    name, (usual_name, usual) = best.recommended, next(iter(best.batches.items()))
    winner = best.batches[name]
    if not winner.elapsed_hours:
        return "No plan arrives."
    if "safest" in best.plans[name].best_for:
        why = f"It has a {percent(best.chances[name])} chance of {_aim(best)}"
        against = f", against {percent(best.chances[usual_name])} {usual_name}"
    else:
        why = f"It arrives soonest, usually by {odds.when(winner, winner.elapsed_hours.p50)}"
        hours = usual.elapsed_hours
        against = f", against {odds.when(usual, hours.p50)} {usual_name}" if hours else ""
    price = odds.price(best, name, usual_name)
    return f"{_bad_news(best)}{odds.danger(winner)}Best plan: {name}. {why}{against * (winner is not usual)}.{price}"


def _aim(best: BestPlans) -> str:
    batch = best.batches[best.recommended]
    if batch.route.has_timed_stops:
        return "meeting every deadline"
    return "success" if batch.on_time is None else f"arriving by {odds.deadline(batch)}"


def _bad_news(best: BestPlans) -> str:
    if not best.is_unlikely:
        return ""
    aim = _aim(best).replace("meeting", "meet").replace("arriving", "arrive").replace("success", "succeed")
    if not best.earliest_likely:
        return f"No plan is likely to {aim}, or to arrive at all. "
    day, name = best.earliest_likely
    chance = percent(best.batches[name].by_day[day])
    number = list(best.batches).index(name) + 1
    return f"No plan is likely to {aim}. The earliest likely arrival is on day {day} ({chance} with plan {number}). "


def title(best: BestPlans, name: str) -> str:
    """Return what a plan is best for, such as "Safest and least tiring"."""
    return (in_a_list(best.plans[name].best_for) if best.plans[name].best_for else name).capitalize()


def method(best: BestPlans) -> str:
    """Return where the figures come from."""
    batch = best.batches[best.recommended]
    dice = f"{counted(batch.runs, 'run')}, seed {batch.seed}"
    return f"The best of {counted(best.tried, 'plan')} tried, rolled again on fresh dice: {dice}."
