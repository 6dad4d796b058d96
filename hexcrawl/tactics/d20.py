"""Chases under d20 rules: multiples of base speed, running saves and rough ground."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from hexcrawl.common.names import find_name, match_name
from hexcrawl.tactics.checks import D20Check
from hexcrawl.tactics.figures import D20, Figures
from hexcrawl.tactics.measures import figure, format_length
from hexcrawl.tactics.racers import Mover, Racer, RoundMove, Thrower, check_range
from hexcrawl.tactics.speed import read_rate

_LARGEST_BONUS = 100


@dataclass(frozen=True, kw_only=True)
class D20Racer(Racer):
    """A racer under d20 rules.

    Attributes:
        speed: Base speed, as `convert_speed` reads it; the top of a band counts. None is 30 ft.
        action: "run", "charge", "full action" or "half action".
        fortitude: The bonus to the save after each minute of running.
        athletics: The better of the Athletics and Acrobatics bonuses.
        hindered: Whether the racer is hindered, and so makes a check in each round of running.
        rough: Whether the ground is rough, which calls for the same check.
    """

    system: ClassVar[str] = "d20"

    speed: str | None = None
    action: str = "run"
    fortitude: int = 0
    athletics: int = 0
    hindered: bool = False
    rough: bool = False

    def mover(self, figures: Figures) -> Mover:
        rules = figures.d20
        check_range("a Fortitude bonus", self.fortitude, -_LARGEST_BONUS, _LARGEST_BONUS)
        check_range("an Athletics bonus", self.athletics, -_LARGEST_BONUS, _LARGEST_BONUS)
        base = read_rate(
            rules.default_speed if self.speed is None else self.speed, figures, system="d20"
        ).d20_feet.high
        action = find_name(f"{self.action} action", rules.actions) or match_name(
            self.action, rules.actions, "action"
        )
        summary = f"speed {format_length(base, 'ft')}, {action} at ×{figure(rules.actions[action])}"
        if action == "run":
            summary += f", Fortitude {self.fortitude:+}"
            if self.rough or self.hindered:
                summary += (
                    f", Athletics {self.athletics:+} {'on rough ground' if self.rough else 'while hindered'}"
                )
            return Mover(move=partial(self._run, rules, base), summary=summary, round_seconds=rules.round)
        charging = action == "charge"
        move = RoundMove(base * rules.actions[action], "charges" if charging else "moves")
        return Mover(
            move=lambda *_: move,
            summary=summary,
            round_seconds=rules.round,
            steady=True,
            on_catching="The charge ends in one attack." if charging else "",
        )

    def _run(self, rules: D20, base: float, number: int, fatigued: bool, throw: Thrower) -> RoundMove:
        if fatigued:
            return RoundMove(base * rules.fatigued_multiple, "labours on, fatigued", hampered=True)
        multiple, words = rules.actions["run"], "runs"
        if self.rough or self.hindered:
            footing = throw(D20Check("Athletics", self.athletics, rules.rough_dc))
            words = f"{'runs' if footing.result else 'stumbles'} ({footing.words})"
            multiple = multiple if footing.result else rules.stumble_multiple
        before, minutes = (int(done * rules.round / rules.save_every + 1e-9) for done in (number - 1, number))
        if minutes > before:
            save = throw(D20Check("Fortitude", self.fortitude, rules.save_dc + rules.save_dc_step * minutes))
            fatigued = not save.result
            words += f" and {'is fatigued' if fatigued else 'has breath to spare'} ({save.words})"
        return RoundMove(base * multiple, words, fatigued)
