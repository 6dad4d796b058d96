"""Chases in the two games that roll no dice for them: Tiny d10 and Augur's Path."""

from dataclasses import dataclass
from typing import ClassVar

from hexcrawl.common.errors import InputError
from hexcrawl.common.names import match_name
from hexcrawl.tactics.figures import AUGUR_SCALES, Augur, Figures, amount
from hexcrawl.tactics.measures import LengthUnit, format_length, format_seconds, parse_seconds
from hexcrawl.tactics.racers import Mover, Racer, RoundMove
from hexcrawl.tactics.speed import read_rate

AUGUR_UNITS: dict[str, LengthUnit] = {"turn": "ft", "round": "yd", "cycle": "mi"}


@dataclass(frozen=True, kw_only=True)
class TinyD10Racer(Racer):
    """A racer under Tiny d10's rules.

    Attributes:
        speed: Feet a combat round, mph or a creature; the top of a band counts. None is a human.
        sprint: Whether the racer sprints in the first round.
        turn: The table's length of turn, such as "10 min". None is the combat round.
    """

    system: ClassVar[str] = "tiny-d10"

    speed: str | None = None
    sprint: bool = False
    turn: str | None = None

    def mover(self, figures: Figures) -> Mover:
        rules = figures.tiny_d10
        seconds = rules.round if self.turn is None else amount(parse_seconds, self.turn)
        if self.sprint and seconds != rules.round:
            raise InputError(f"a sprint is for combat only, in rounds of {format_seconds(rules.round)}")
        rate = read_rate(
            rules.default_speed if self.speed is None else self.speed, figures, system=self.system
        )
        usual = RoundMove(rate.tiny_feet.high * seconds / rules.round, "moves")
        first = (
            RoundMove(usual.feet * rules.sprint_multiple, "sprints, and does nothing else")
            if self.sprint
            else usual
        )
        round_name = "round" if seconds == rules.round else "turn"
        summary = [
            rate.creature,
            f"{format_length(usual.feet, 'ft')} a {round_name}",
            self.sprint and f"after a sprint of {format_length(first.feet, 'ft')}",
            seconds == rules.dungeon_turn and "with a wandering-monster check each turn",
        ]
        return Mover(
            move=lambda number, *_: first if number == 1 else usual,
            summary=", ".join(part for part in summary if part),
            round_seconds=seconds,
            round_name=round_name,
        )


@dataclass(frozen=True, kw_only=True)
class AugurRacer(Racer):
    """A racer under the rules of Augur's Path, who slows at the end of each pace's standard duration.

    Attributes:
        pace: "guarded", "leisurely", "brisk" or "hurried". None is hurried.
        limited: Whether conditions are limited: bad weather, short sight lines, indoors or underground.
        scale: Whether the chase goes by the "turn", the "round" or the "cycle".
    """

    system: ClassVar[str] = "augur"

    pace: str | None = None
    limited: bool = False
    scale: str = "turn"

    def mover(self, figures: Figures) -> Mover:
        rules = figures.augur
        pace = match_name(rules.default_pace if self.pace is None else self.pace, rules.paces, "pace")
        scale = match_name(self.scale, AUGUR_SCALES, "scale")
        seconds = rules.seconds(1, scale)
        multiple = rules.limited_multiple if self.limited else 1
        stints = _stints(rules, pace)

        def move(number: int, *_: object) -> RoundMove:
            start, end = (number - 1) * seconds, number * seconds
            shares = {name: (min(end, until) - max(start, since)) / seconds for name, since, until in stints}
            kept = {name: share for name, share in shares.items() if share > 0}
            feet = multiple * sum(rules.paces[name].feet(scale) * share for name, share in kept.items())
            return RoundMove(feet, f"keeps a {', then a '.join(kept)} pace" if kept else "can go no further")

        length = format_length(rules.paces[pace].feet(scale) * multiple, AUGUR_UNITS[scale])
        return Mover(
            move=move,
            summary=f"{pace}, {length} a {scale}{' in limited conditions' if self.limited else ''}",
            round_seconds=seconds,
            unit=AUGUR_UNITS[scale],
            round_name=scale,
        )


def _stints(rules: Augur, first_pace: str) -> list[tuple[str, float, float]]:
    """Return each pace that a racer passes through, with the seconds at which it starts and ends."""
    names = rules.slowest_first
    stints, since = [], 0.0
    for name in reversed(names[: names.index(first_pace) + 1]):
        pace = rules.paces[name]
        until = since + rules.seconds(*(pace.maximum if name == names[0] else pace.standard))
        stints.append((name, since, until))
        since = until
    return stints
