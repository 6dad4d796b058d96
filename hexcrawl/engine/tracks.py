"""Where a party is at each moment of its runs, and when two parties first meet."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexcrawl.engine.state import EPSILON, NOWHERE


class Tracks(NamedTuple):
    """Some runs, end to end. Each has the clock at which it enters each hex, and then its end in NOWHERE.

    Attributes:
        starts: Where each run begins in the other two, and then where the last ends. They go on counting
            when there is no room left.
    """

    starts: NDArray[np.int64]
    clocks: NDArray[np.float64]
    cells: NDArray[np.int32]


class Watch(NamedTuple):
    """Another party's runs to look out for, and the first meeting with it in each.

    Attributes:
        lead: The hours by which the watcher's clock is ahead of that party's.
        waiting_from: When both are first at their starts; infinite if that is one hex, where only setting
            out counts. This and `met_clocks` go by the other party's clock.
        stays: Whether each is still at its goal after arriving. If that is one hex, the race is over.
    """

    tracks: Tracks
    lead: float
    waiting_from: float
    stays: bool
    met_clocks: NDArray[np.float64]
    met_cells: NDArray[np.int32]


def new_tracks(runs: int = 0, room: int = 0) -> Tracks:
    """Return room for some entries in all. With no runs, nothing is tracked."""
    return Tracks(np.zeros(runs + bool(runs), np.int64), np.empty(room), np.empty(room, np.int32))


def new_watch(
    tracks: Tracks | None = None, lead: float = 0.0, waiting_from: float = 0.0, stays: bool = False
) -> Watch:
    """Return a watch that has seen nothing yet. With no tracks, nobody is watched."""
    tracks = new_tracks() if tracks is None else tracks
    runs = max(len(tracks.starts) - 1, 0)
    met = np.full(runs, math.inf), np.full(runs, NOWHERE, np.int32)
    return Watch(tracks, float(lead), float(waiting_from), stays, *met)


def mark(tracks: Tracks, index: int, clock: float, cell: int) -> None:
    """Add an entry to a run, which must be the latest."""
    at = tracks.starts[index + 1]
    if at < len(tracks.cells):
        tracks.clocks[at], tracks.cells[at] = clock, cell
    tracks.starts[index + 1] = at + 1


def find_meeting(own: Tracks, watch: Watch, index: int) -> None:
    """Note the first time in a run that two parties are in one hex at once, or pass on one step."""
    other = watch.tracks
    a, b, a_end, b_end = (
        own.starts[index],
        other.starts[index],
        own.starts[index + 1],
        other.starts[index + 1],
    )
    if a_end > len(own.cells):
        return
    since = min(max(own.clocks[a] - watch.lead, other.clocks[b]), watch.waiting_from)
    while a + 1 < a_end and b + 1 < b_end:
        a_leaves = math.inf if watch.stays and a + 2 == a_end else own.clocks[a + 1] - watch.lead
        b_leaves = math.inf if watch.stays and b + 2 == b_end else other.clocks[b + 1]
        until = min(a_leaves, b_leaves)
        if own.cells[a] == other.cells[b] and until > since + EPSILON:
            watch.met_clocks[index], watch.met_cells[index] = since, other.cells[b]
            return
        swap = own.cells[a] == other.cells[b + 1] and own.cells[a + 1] == other.cells[b]
        if swap and since <= until < math.inf and abs(a_leaves - b_leaves) <= EPSILON:
            watch.met_clocks[index], watch.met_cells[index] = until, other.cells[b + 1]
            return
        since = max(since, until)
        if a_leaves <= b_leaves:
            a += 1
        else:
            b += 1
