"""Journeys a second, beside a SimPy model of the same journey; then how time and memory grow."""

import dataclasses
import math
import statistics
import sys

import simpy_peer
from timing import Verdicts, median_of_rounds, run_command

import hexcrawl
from hexcrawl import Member

TRIP = ("Whalebone Point", "Tombs of Ishkar")
PARTY = hexcrawl.Party(
    (
        Member("Scout", bonuses={"survival": 7, "fortitude": 1}),
        Member("Scholar", bonuses={"geography": 6, "fortitude": 2}),
        Member("Porter", bonuses={"fortitude": 5}),
    )
)
# Each takes about a third of a second.
RUNS, WILD_RUNS, PEER_RUNS = 200_000, 35_000, 600


def main() -> bool:
    """Print the figures, and tell whether every target was met."""
    kingdom = hexcrawl.load_map("kingdom")
    quiet = hexcrawl.Expedition(kingdom, party=PARTY, orders=hexcrawl.Orders(speed="22 ft", climate="none"))
    fed = dataclasses.replace(PARTY, rations=30)
    wild = hexcrawl.Expedition(kingdom, party=fed, orders=hexcrawl.Orders(speed="25 ft", hazards="all"))
    route, wild_route = (hexcrawl.plan_route(it, *TRIP) for it in (quiet, wild))
    way, party = simpy_peer.stretches(route, 22 * 600 / 5280), simpy_peer.Party(6, 7, 1)

    def ours(route: hexcrawl.Route, runs: int, threads: int) -> hexcrawl.Batch:
        return hexcrawl.simulate(route, runs=runs, seed=1, runner=hexcrawl.Runner(workers=threads))

    theirs = simpy_peer.elapsed_hours(way, party, 10_000, seed=1)
    mean, wild_mean = (ours(it, WILD_RUNS, 2).arrival_hours.mean() for it in (route, wild_route))
    error = statistics.stdev(theirs) / math.sqrt(len(theirs))
    print(f"Mean journey: SimPy {statistics.mean(theirs):.2f} ± {error:.2f} h, hexcrawl {mean:.2f} h")
    print(f"{mean / 24:.1f} days over {len(route.steps)} steps; {wild_mean / 24:.1f} with the wilderness")

    contests = {
        "SimPy": (PEER_RUNS, lambda: simpy_peer.elapsed_hours(way, party, PEER_RUNS, seed=1)),
        "1 thread": (RUNS // 2, lambda: ours(route, RUNS // 2, 1)),
        "2 threads": (RUNS, lambda: ours(route, RUNS, 2)),
        "2 threads, ten times the runs": (10 * RUNS, lambda: ours(route, 10 * RUNS, 2)),
        "2 threads, whole wilderness": (WILD_RUNS, lambda: ours(wild_route, WILD_RUNS, 2)),
    }
    seconds = median_of_rounds({name: work for name, (_, work) in contests.items()}, rounds=21)
    rate = {name: runs / seconds[name] for name, (runs, _) in contests.items()}
    for name, journeys in rate.items():
        print(f"  {name:32}{journeys:12,.0f} journeys a second")
    command = [
        "simulate",
        "kingdom",
        *TRIP,
        "--speed",
        "22ft",
        "--climate",
        "none",
        "--runs",
        "10000000",
        "--json",
    ]
    took, megabytes = run_command(command)
    print(f"  the whole command for ten million runs: {took:.1f} s")

    verdicts = Verdicts()
    verdicts.at_most(
        "gap between the means, in standard errors", abs(statistics.mean(theirs) - mean) / error, 4
    )
    verdicts.at_least("2 threads against SimPy", rate["2 threads"] / rate["SimPy"], 300)
    verdicts.at_least("2 threads against 1", rate["2 threads"] / rate["1 thread"], 1.5)
    verdicts.at_least(
        "whole wilderness against SimPy", rate["2 threads, whole wilderness"] / rate["SimPy"], 50
    )
    verdicts.at_most(
        "time for ten times the runs", seconds["2 threads, ten times the runs"] / seconds["2 threads"], 13
    )
    verdicts.at_most("MB for ten million runs", megabytes, 1000)
    return verdicts.all_met


if __name__ == "__main__":
    sys.exit(not main())
