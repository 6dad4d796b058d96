"""Work out a route's mean arrival under the dice, without rolling any.

The party marches once, passing every check, while the chance and the cost of each mishap are noted.
Those add up to the odds of each total delay. A delay that runs past the day's end costs a night as
well, so the march then goes on beyond its goal to learn what the clock would read.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hexcrawl.engine.departure import roll_for
from hexcrawl.engine.environment import is_dark
from hexcrawl.engine.ground import ground_of, is_open
from hexcrawl.engine.hazards.encounters import ENCOUNTER, situation_here
from hexcrawl.engine.hazards.lost import NAVIGATION
from hexcrawl.engine.march import advance
from hexcrawl.engine.pricing import Conditions, half_step_hours
from hexcrawl.engine.state import ARRIVED, NO_MOVE, STAYING, UNDERWAY, State
from hexcrawl.engine.steps import next_move
from hexcrawl.engine.tables import NO_CLIMATE, Ground
from hexcrawl.results.route import Route
from hexcrawl.routing.edges import edge
from hexcrawl.routing.risks import RISKS, chance_of_failing
from hexcrawl.routing.search import total_weight
from hexcrawl.routing.weights import planned_conditions
from hexcrawl.trip.weather import SkyKind
from hexcrawl.trip.weather_chain import weather_chain

_TICK = 0.1  # hours
_MOST_LUMPED = 0.2
_NEGLIGIBLE = 1e-5
_LONGEST_MISHAP = 240  # hours
_SURE_TO_PASS = 10_000  # a total; on a d100 for an encounter too, high is safe

Going = tuple[int, Ground, int]  # the mode, the ground and the kind of side


class _Delay:
    """The odds of each total of some independent delays, in ticks. Luck may make one negative."""

    def __init__(self) -> None:
        self.least, self.chances = 0, np.ones(1)

    def add(self, hours: ArrayLike, chances: ArrayLike) -> None:
        """Add a delay that is one of some hours or, with the chance left over, none."""
        ticks = np.append(np.clip(hours, -_LONGEST_MISHAP, _LONGEST_MISHAP), 0) / _TICK
        shares = np.append(chances, max(1 - np.sum(chances), 0))
        below, above = np.floor(ticks).astype(int), ticks % 1  # shared between two ticks, to keep the mean
        one = np.bincount(
            np.append(below, below + 1) - below.min(), np.append(shares * (1 - above), shares * above)
        )
        total = np.convolve(self.chances, one)
        kept = np.flatnonzero(total > _NEGLIGIBLE * total.max())
        self.least, self.chances = self.least + below.min() + kept[0], total[kept[0] : kept[-1] + 1]

    @property
    def hours(self) -> NDArray[np.float64]:
        """The total that goes with each of `chances`."""
        return np.arange(self.least, self.least + len(self.chances), dtype=np.float64) * _TICK


def mean_hours(route: Route) -> float:
    """Return the mean hours to arrival, less any stays; infinite if even the diceless journey fails."""
    return _Reckoning(route).mean_hours()


def _worked(state: State) -> float:
    return state.march_hours + state.delay_hours


class _Reckoning:
    def __init__(self, route: Route) -> None:
        self.route, self.tables, self.delay = route, route.costs.tables, _Delay()
        self.environment, self.state = route.start()
        risks = RISKS & route.expedition.hazards
        self.course = route.course(risks)
        roll_for(self.tables, self.state, risks)
        self.state.caller = self._note_check
        self._meetings: list[NDArray[np.float64]] = []
        self.timeline = [(0.0, self.state.clock + self.state.hour_fraction)]
        self.hours_by_day: dict[int, dict[Going, float]] = defaultdict(lambda: defaultdict(float))
        self._on_schedule = 1.0  # the chance of not having strayed so far
        self._last_check = (self.state.day_number if self.state.navigated else -1, -math.inf)
        self._weights_to_go: dict[int, dict[int, float]] = defaultdict(dict)  # by leg and node
        self._conditions = {
            (mode, rolled): list(planned_conditions(self.tables, mode, expect_rolls=rolled))
            for mode in range(len(self.tables.modes))
            for rolled in (False, True)
        }
        self._outcomes: dict[Going, list[tuple[object, tuple[int, float], float]]] = {}
        self._failures: dict[tuple[Ground, int], float] = {}  # by the DC in fair weather
        self._skies: dict[int, dict[int, float]] = {}

    def mean_hours(self) -> float:
        state = self.state
        self._march()
        if state.outcome != ARRIVED:
            return math.inf
        for chances in self._meetings:
            self.delay.add(
                [it.hours for it in self.tables.hazards.encounters.lines], np.diff(chances, prepend=0)
            )
        for hours in self.hours_by_day.values():
            self._add_speed_luck(hours)
        needed = _worked(state) + self.delay.hours - 1e-6  # to arrive as the day ends is not to camp
        state.outcome, state.delay_left, state.rolled_purposes = UNDERWAY, max(self.delay.hours[-1], 0), 0
        self._march()
        worked, clocks = np.transpose(self.timeline)
        return float(np.average(np.interp(needed, worked, clocks), weights=self.delay.chances) - clocks[0])

    def _march(self) -> None:
        state = self.state
        while state.outcome == UNDERWAY:
            ground, marched = ground_of(self.tables, state.here), state.march_hours
            advance(self.tables, self.environment, self.course, state)
            state.navigated = False  # so that every hex that could have the day's check is noted
            if state.march_hours > marched:
                going = state.mode, ground, int(state.side_type)
                self.hours_by_day[state.clock // 24][going] += state.march_hours - marched
            # No luck shortens a stay, so it is left out here. It is the same on every route.
            self.timeline.append((_worked(state), state.clock + state.hour_fraction - state.stay_hours))

    def _note_check(self, purpose: int, _: int, dc: float) -> int:
        state, table = self.state, self.tables.hazards.encounters
        if purpose == NAVIGATION:
            self._add_straying(int(dc))
        elif purpose == ENCOUNTER and state.halt != STAYING and table.lines:
            odds = table.odds[situation_here(self.tables, state), int(is_dark(self.tables, state.clock))]
            chances = odds * min(dc / 100, 1)  # cumulative, as the table's are
            # Checks are lumped while two encounters among them are unlikely.
            if not self._meetings or self._meetings[-1][-1] + chances[-1] > _MOST_LUMPED:
                self._meetings.append(chances)
            else:
                self._meetings[-1] += chances
        return _SURE_TO_PASS

    def _failing(self, state: State, dc: int) -> float:
        """Return the chance of failing to navigate, in whatever weather."""
        ground, roll = ground_of(self.tables, state.here), self.tables.hazards.lost.roll
        costs = self.tables.weather_costs[0][ground.weather]
        fair_dc = dc - costs[state.sky].lost_dc
        if (ground, fair_dc) not in self._failures:
            self._failures[ground, fair_dc] = sum(
                share * chance_of_failing(roll, fair_dc + costs[sky].lost_dc)
                for sky, share in self._sky_odds(ground).items()
            )
        return self._failures[ground, fair_dc]

    def _add_straying(self, dc: int) -> None:
        state = self.state
        meant = next_move(self.tables, self.course, state.copy())
        veers = [it for it in (1, 5) if is_open(self.tables, state.mode, state.cell, (meant + it) % 6)]
        # The check falls in a day's first trackless hex. After straying, any hour may begin a day.
        day, worked = self._last_check
        effort = (_worked(state) - worked) * self.tables.paces[state.mode][state.pace].effort
        after_straying = (1 - self._on_schedule) * min(effort / max(state.day_limit, 1), 1)
        checked = self._on_schedule * (day != state.day_number) + after_straying
        self._last_check, straying = (state.day_number, _worked(state)), checked * self._failing(state, dc)
        if straying:
            hours, chances = np.transpose([it for veer in veers for it in self._ways_to_be_found(veer)])
            # A party that is found takes the shortest way on, so it can cut a detour short only once.
            self.delay.add(hours + self._detour() * after_straying / checked, chances * straying / len(veers))
            self._on_schedule *= 1 - straying

    def _detour(self) -> float:
        """Return the hours by which the rest of the leg is longer than the shortest way."""
        state, planner = self.state, self.route.planner
        field = planner.fields([stop.cell for stop in self.route.calls])[state.leg]
        leg = self.route.legs[state.leg]
        rest = (
            list(dropwhile(lambda node: node != state.mode * planner.grid.size + state.cell, leg)) or leg[-1:]
        )
        extra = total_weight(planner.choice, [rest]) + field.item(rest[-1]) - field.item(rest[0])
        return extra * self.tables.modes[state.mode].day / self.tables.modes[0].day

    def _ways_to_be_found(self, veer: int) -> Sequence[tuple[float, float]]:
        """Return the hours lost, and the chance, for each hex in which a party that veers now may notice."""
        start, lost, ends, unaware = self.state, self.state.copy(), [], 1.0
        lost.veer, lost.believed, lost.wrong_hexes, lost.rolled_purposes = veer, lost.cell, 0, 0
        per_weight = self.tables.modes[start.mode].day / self.tables.modes[0].day

        def hours_lost() -> float:
            further = (self._to_go(lost) - self._to_go(start)) * per_weight
            return _worked(lost) - _worked(start) + further

        def fail_to_notice(_purpose: int, _which: int, dc: float) -> int:
            nonlocal unaware
            failing = self._failing(lost, int(dc))
            ends.append((hours_lost() + self.tables.hazards.lost.hours, unaware * (1 - failing)))
            unaware *= failing
            return -_SURE_TO_PASS

        lost.caller, environment = fail_to_notice, self.environment.copy()
        while lost.veer and lost.outcome == UNDERWAY:
            advance(self.tables, environment, self.course, lost)
        return [*ends, (hours_lost() + lost.delay_left, unaware)]

    def _to_go(self, state: State) -> float:
        """Return the hours of the rest of the leg, as the course leads from where a party stands."""
        graph, known = self.route.planner.days, self._weights_to_go[state.leg]
        way = [int(state.mode * graph.cells + state.cell)]
        while way[-1] not in known:
            mode, cell = divmod(way[-1], graph.cells)
            move = int(self.course.onward[state.leg, way[-1]]) - 1
            if cell == state.target or move == NO_MOVE:
                known[way[-1]] = 0.0 if cell == state.target else math.inf
            else:
                way.append(int(edge(graph.arrays, mode, cell, move, False)[0]))
        for following, node in pairwise(reversed(way)):
            known[node] = known[following] + graph.weight(node, following)
        return known[way[0]]

    def _sky_odds(self, ground: Ground) -> dict[int, float]:
        """Return the share of the time that each kind of sky is over some ground."""
        if ground.climate == NO_CLIMATE:
            return {ground.usual_sky: 1.0}
        if ground.climate not in self._skies:
            rules, season = self.route.expedition.rules, self.route.expedition.outlook.season
            chain = weather_chain(rules, list(rules.climates)[ground.climate], season or "")
            shares = self._skies[ground.climate] = defaultdict(float)
            for stack, share in zip(chain.stacks, chain.long_run.tolist(), strict=True):
                shares[self.route.costs.weather.kinds[SkyKind(stack)]] += share
        return self._skies[ground.climate]

    def _add_speed_luck(self, hours: dict[Going, float]) -> None:
        """Add what trailblazing and the weather may do to one day's march."""
        changes: dict[object, dict[tuple[int, float], float]] = defaultdict(lambda: defaultdict(float))
        for going, taken in hours.items():
            if going not in self._outcomes:
                self._outcomes[going] = list(self._speed_outcomes(*going))
            for luck, outcome, wasted in self._outcomes[going]:
                changes[luck][outcome] += taken * wasted
        for by_outcome in changes.values():
            self.delay.add(list(by_outcome.values()), [chance for _, chance in by_outcome])

    def _speed_outcomes(
        self, mode: int, ground: Ground, kind: int
    ) -> Iterator[tuple[object, tuple[int, float], float]]:
        """Yield a kind of luck, one outcome's number and chance, and the share of the time that it wastes."""
        tables = self.tables
        skies = tables.weather_costs[tables.modes[mode].aloft][ground.weather]

        def hours(now: Conditions, sky: int) -> float:
            return half_step_hours(tables, tables.step_costs[mode][ground.footing][kind], skies[sky], now)

        plain = self._conditions[mode, False][0][0]
        if (usual := hours(plain, ground.usual_sky)) == math.inf:
            return
        for index, (now, chance) in enumerate(self._conditions[mode, True]):
            yield "trailblazing", (index, chance), 1 - usual / hours(now, ground.usual_sky)
        for sky, chance in self._sky_odds(ground).items():
            yield ground.climate, (sky, chance), 1 - usual / hours(plain, sky)
