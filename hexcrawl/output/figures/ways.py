"""Draw rivers, barriers, roads and bridges."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hexcrawl.output.figures import curves, pens
from hexcrawl.output.figures.curves import Points
from hexcrawl.output.figures.ground import water_of
from hexcrawl.output.figures.sheet import Depth, Key, Mask, Sheet
from hexcrawl.output.figures.style import ROAD_KINDS, placed
from hexcrawl.world.grid import OFF_MAP

_SOURCE_WIDTH, _MOUTH_WIDTH = 0.045, 0.19
_FULL_FLOW = 24
_SHORTEST_POINTS = 12
_BRIDGE_TURNS = 24


class Course(NamedTuple):
    """A road or river as it is drawn."""

    cells: Sequence[int]
    curve: Points
    name: str


def _pen(sheet: Sheet) -> float:
    """Roads and rivers thin with the hexes, so that they never swamp a large map."""
    return min(sheet.pen, 9 + sheet.points * 0.72)


def _visible(sheet: Sheet, cells: Sequence[int]) -> bool:
    return bool(sheet.in_window.ravel()[list(cells)].any())


def draw_rivers(sheet: Sheet) -> list[Course]:
    """Draw rivers that wind, widen downstream and stop at the coast."""
    least = _SHORTEST_POINTS / sheet.points if sheet.far else 1
    rivers = [
        river for river in sheet.world.rivers if len(river.cells) >= least and _visible(sheet, river.cells)
    ]
    if not rivers:
        return []
    flow, water = curves.flows([river.cells for river in sheet.world.rivers]), water_of(sheet)
    full = max(*flow.values(), _FULL_FLOW)
    inland = {cell for river in rivers for cell in river.cells[:-1]}
    courses, outlines = [], []
    for river, line in zip(rivers, curves.joined(sheet.grid, [river.cells for river in rivers]), strict=True):
        flows = np.array([flow[cell] for cell in river.cells], dtype=float)
        joins = river.cells[-1] in inland
        if len(flows) > 1 and joins:
            flows[-1] = flows[-2]
        widths = (_SOURCE_WIDTH + (_MOUTH_WIDTH - _SOURCE_WIDTH) * np.sqrt(flows / full)) * _pen(sheet)
        line = np.column_stack([line, widths / sheet.points])
        curve = curves.smooth(
            line if joins and len(line) > 1 else _to_mouth(sheet, river.cells, line, water), sheet.samples
        )
        bed = _wound(sheet, curve[:, :2])
        outlines += [curves.ribbon(bed[part], curve[part, 2]) for part in _dry_parts(sheet, bed, water)]
        courses.append(Course(river.cells, bed, river.name))
    path, style = pens.path_of(outlines), sheet.style
    if sheet.far:
        pens.paint(sheet.ax, path, fill=style["far_river"], zorder=Depth.RIVER)
    else:
        banks = pens.paint(
            sheet.ax, path, edge=style["bank"], linewidth=_pen(sheet) * 0.03, zorder=Depth.RIVER
        )
        stream = pens.paint(sheet.ax, path, fill=style["river"], zorder=Depth.RIVER)
        sheet.confine([banks, stream], sheet.world.present & ~water)
    sheet.add_key(Key("river", line=style.line("river")))
    return courses


def _to_mouth(sheet: Sheet, cells: Sequence[int], line: Points, water: Mask) -> Points:
    """Carry a river's last hex on to the sea or the map's edge, if it touches one."""
    across = sheet.grid.neighbours(cells[-1])
    sides = sheet.grid.corners + np.roll(sheet.grid.corners, -1, axis=0)
    outlets = np.flatnonzero(np.append(water, False)[across])
    outlets = outlets if len(outlets) else np.flatnonzero(across == OFF_MAP)
    if len(line) == 1:
        line = line + np.array([(-0.25, -0.15, 0), (0.1, 0.06, 0)])
    if water.flat[cells[-1]] or not len(outlets):
        return line
    onward = sides[outlets[np.argmax(sides[outlets] @ (line[-1] - line[-2])[:2])]]
    return np.concatenate([line, line[-1:] + np.append(onward * 0.9, 0)])


def _wound(sheet: Sheet, curve: Points) -> Points:
    """Shift a river off the centres, where roads run, and bend it. Rivers that meet bend alike."""
    if sheet.far:
        return curve
    bends = (
        np.sin(curve @ [[2.3, 6.1], [5.7, -2.9]]) * 0.04 + np.sin(curve @ [[9.1, 4.3], [-3.7, 10.3]]) * 0.012
    )
    return np.asarray(curve + sheet.grid.corners[3] * 0.38 + bends)


def _dry_parts(sheet: Sheet, bed: Points, water: Mask) -> list[slice]:
    """Return the stretches of a river outside lakes and seas, each just reaching the water."""
    cells = sheet.grid.cells_at(bed[:, 0], bed[:, 1])
    dry = ~water.ravel()[cells] & (cells != OFF_MAP)
    changes = np.flatnonzero(np.diff(dry, prepend=False, append=False)).reshape(-1, 2)
    return [slice(max(start - 2, 0), stop + 2) for start, stop in changes]


def draw_barriers(sheet: Sheet) -> list[Points]:
    """Draw cliffs, walls and rivers along hex sides, and return the ends of each side."""
    sides: list[Points] = []
    pairs = defaultdict(list)
    for barrier in sheet.world.barriers:
        if _visible(sheet, barrier.cells):
            pairs[barrier.kind].append(barrier.cells)
    for kind in sorted(pairs):
        centres = sheet.grid.centres(pairs[kind])
        half_side = (centres[:, 1] - centres[:, 0])[:, ::-1] * (1, -1) / math.sqrt(12)
        ends = centres.mean(axis=1)[:, None] + half_side[:, None] * [[-1], [1]]
        line = sheet.style.line(kind)
        pens.trace(sheet.ax, line, pens.path_of(ends), pen=_pen(sheet), zorder=Depth.BARRIER)
        sheet.add_key(Key(kind, line=line))
        sides.extend(ends)
    return sides


def draw_roads(sheet: Sheet) -> list[Course]:
    """Draw each kind of road in its own line, the better over the worse."""
    roads = [road for road in sheet.world.roads if len(road.cells) > 1 and _visible(sheet, road.cells)]
    rank = {road.kind: ROAD_KINDS.index(sheet.style.road_kind(road.kind)) for road in roads}
    roads.sort(key=lambda road: -rank[road.kind])
    lines = curves.joined(sheet.grid, [road.cells for road in roads])
    courses = [
        Course(road.cells, curves.smooth(line, sheet.samples), road.name)
        for road, line in zip(roads, lines, strict=True)
    ]
    for kind in sorted(rank, key=rank.__getitem__):
        line = sheet.style.line(ROAD_KINDS[rank[kind]])
        path = pens.path_of([it.curve for road, it in zip(roads, courses, strict=True) if road.kind == kind])
        pens.trace(sheet.ax, line, path, pen=_pen(sheet), zorder=Depth.ROAD)
        sheet.add_key(Key(kind, line=line))
    return courses


def draw_bridges(sheet: Sheet, roads: Sequence[Course], rivers: Sequence[Course]) -> None:
    """Draw a bridge wherever a road crosses a river or open water, if there is room for one."""
    if sheet.small:
        return
    spans = _over_water(sheet, roads) | _over_rivers(sheet, roads, rivers)
    by_turn = defaultdict(list)
    for point, along in spans.values():
        if sheet.window.holds(point):
            by_turn[round(math.atan2(along[1], along[0]) / math.pi * _BRIDGE_TURNS) % _BRIDGE_TURNS].append(
                point
            )
    bridge = sheet.style.glyph("bridge")
    for turn, points in by_turn.items():
        sheet.stamp(placed(bridge, turn=turn * math.pi / _BRIDGE_TURNS), points, Depth.BRIDGE)
        sheet.add_key(Key("bridge or ferry", glyph=bridge, zoom=2))


_Spans = dict[frozenset[int], tuple[Points, Points]]


def _piece(sheet: Sheet, course: Course, at: int) -> Points:
    return course.curve[max(at * sheet.samples - 3, 0) : (at + 1) * sheet.samples + 4]


def _over_rivers(sheet: Sheet, roads: Sequence[Course], rivers: Sequence[Course]) -> _Spans:
    reaches = defaultdict(list)
    for river in rivers:
        for at, cell in enumerate(river.cells):
            reaches[cell].append(_piece(sheet, river, at))
    spans: _Spans = {}
    for road in roads:
        for at, cell in enumerate(road.cells):
            for reach in reaches.get(cell, ()) if cell not in sheet.world.places_by_cell else ():
                span = curves.crossing(_piece(sheet, road, at), reach)
                if span and all(math.dist(span[0], point) > 0.45 for point, _ in spans.values()):
                    spans.setdefault(frozenset([cell]), span)
    return spans


def _over_water(sheet: Sheet, roads: Sequence[Course]) -> _Spans:
    barriers = {frozenset(barrier.cells) for barrier in sheet.world.barriers if barrier.kind == "river"}
    water = water_of(sheet)
    spans: _Spans = {}
    for road in roads:
        for at, cell in enumerate(road.cells):
            step = frozenset(road.cells[at : at + 2])
            if water.flat[cell] or step in barriers:
                sample = at * sheet.samples + (sheet.samples if step in barriers else sheet.samples // 2)
                spans[step] = road.curve[sample], road.curve[sample + 1] - road.curve[sample - 1]
    return spans
