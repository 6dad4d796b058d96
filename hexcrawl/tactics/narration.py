"""Chases in words."""

from itertools import groupby

from hexcrawl.common.wording import percent
from hexcrawl.tactics.chase import Chase
from hexcrawl.tactics.measures import format_seconds
from hexcrawl.tactics.odds import ChaseOdds
from hexcrawl.tactics.rolled import ChaseRound, RolledChase

_LIKELY = 0.95


def _when(chase: Chase, number: int) -> str:
    return f"{chase.pursuer.round_name} {number:,} ({format_seconds(number * chase.pursuer.round_seconds)})"


def verdict(odds: ChaseOdds) -> str:
    """Return the answer in one sentence."""
    chase, median, likely = odds.chase, odds.round_reaching(0.5), odds.round_reaching(_LIKELY)
    last = _when(chase, len(odds.caught_by_round))
    if median is None:
        return f"{f'Caught {percent(odds.caught)} of the time' if odds.caught else 'Not caught'} by {last}."
    if odds.certain:
        return f"Caught in {_when(chase, median)}."
    first = f"Caught by {_when(chase, median)} {percent(odds.caught_by_round[median - 1])} of the time"
    if likely == median:
        return f"{first}."
    if likely is None:
        return f"{first}, and by {last} {percent(odds.caught)}."
    return f"{first}, and by {_when(chase, likely)} {percent(odds.caught_by_round[likely - 1])}."


def describe_sides(chase: Chase) -> list[str]:
    """Return a line each for the pursuer and the quarry."""
    quarry = chase.quarry.summary if chase.quarry else "does not flee"
    return [f"Pursuer: {chase.pursuer.summary}.", f"Quarry, {chase.length(chase.gap_feet)} ahead: {quarry}."]


def read_aloud(rolled: RolledChase) -> list[str]:
    """Return a line for each round, or for each run of rounds that are all alike, and then the end."""
    chase, last = rolled.chase, rolled.rounds[-1]
    alike = groupby(rolled.rounds, key=lambda it: (it.pursuer, it.pursuer_feet, it.quarry, it.quarry_feet))
    lines = [_line(chase, list(rounds)) for _, rounds in alike]
    if rolled.caught:
        return [*lines, f"Caught in {_when(chase, last.round)}. {chase.pursuer.on_catching}".strip()]
    return [
        *lines,
        f"The quarry is still {chase.length(last.gap_feet)} ahead after {_when(chase, last.round)}.",
    ]


def _line(chase: Chase, rounds: list[ChaseRound]) -> str:
    first, last, name = rounds[0], rounds[-1], chase.pursuer.round_name
    each = f" a {name}" if len(rounds) > 1 else ""
    when = f"{name}s {first.round}-{last.round}" if each else f"{name} {first.round}"
    sides = (("pursuer", last.pursuer, last.pursuer_feet), ("quarry", last.quarry, last.quarry_feet))
    deeds = [
        f"The {who} {words}{f': {chase.length(feet)}{each}' if feet > 0 else ''}."
        for who, words, feet in sides
        if words
    ]
    gap = [f"Gap {chase.length(last.gap_feet)}."] if last.gap_feet > 0 else []
    return " ".join([f"{when.capitalize()}.", *deeds, *gap])
