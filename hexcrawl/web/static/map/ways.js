// Paint rivers, roads and barriers. The context is scaled so that a hex is 1.

import { OFF_MAP, boxOf, overlap } from "./grid.js";
import { curve, middle, stroke, trace } from "./pens.js";

const [SOURCE_WIDTH, MOUTH_WIDTH, FULL_FLOW] = [0.045, 0.19, 24];

/** Return a river's points, set off the centres where roads run, and carried on to the sea or the edge. */
export function riverBed(world, river) {
  const { grid } = world;
  const [points, last] = [[...river.points], river.cells.at(-1)];
  const joins = world.linesAt.get(last).some((line) => line.flows && line.cells.at(-1) !== last);
  const sides = [0, 1, 2, 3, 4, 5];
  const outlet =
    sides.find((side) => world.isWater(grid.neighbour(last, side))) ??
    sides.find((side) => grid.neighbour(last, side) === OFF_MAP);
  if (points.length === 1) points.unshift([points[0][0] - 0.3, points[0][1] - 0.2]);
  if (!joins && !world.isWater(last) && outlet !== undefined) {
    points.push(grid.step(outlet).map((length, axis) => points.at(-1)[axis] + length * 0.9));
  }
  const [right, down] = grid.corners[3];
  return points.map(([x, y]) => [
    x + right * 0.38 + 0.05 * Math.sin(2.3 * x + 5.7 * y),
    y + down * 0.38 + 0.05 * Math.sin(6.1 * x - 2.9 * y),
  ]);
}

function reaches(world, river, full) {
  const bed = riverBed(world, river);
  return bed.map((point, at) => {
    const path = new Path2D();
    path.moveTo(...middle(bed[at - 1] ?? point, point));
    path.quadraticCurveTo(...point, ...middle(point, bed[at + 1] ?? point));
    const flow = river.flows[Math.max(Math.min(at, river.flows.length - 2), 0)];
    return {
      path,
      box: boxOf([point], 1),
      width: SOURCE_WIDTH + (MOUTH_WIDTH - SOURCE_WIDTH) * Math.sqrt(flow / full),
    };
  });
}

function barrierSide(grid, { cells, kind }) {
  const [one, other] = cells;
  return { kind, path: grid.sides([one], (across) => across === other), box: boxOf([grid.centre(one)], 1) };
}

export class Ways {
  constructor(world) {
    this.style = world.style;
    const full = world.rivers.reduce((most, river) => Math.max(most, river.flows.at(-1)), FULL_FLOW);
    this.reaches = world.rivers.flatMap((river) => reaches(world, river, full));
    this.roads = world.roads.map(({ kind, points }) => ({
      kind,
      path: curve(points),
      box: boxOf(points, 1),
    }));
    this.barriers = world.barriers.map((barrier) => barrierSide(world.grid, barrier));
  }

  /** Paint the rivers in a box. `pen` is above 1 where lines must be thickened to show at all. */
  paintRivers(ctx, box, pen, far) {
    const { colours } = this.style;
    const shown = this.reaches.filter((reach) => overlap(reach.box, box));
    const passes = far
      ? [[colours.far_river, 0]]
      : [
          [colours.bank, 0.03],
          [colours.river, 0],
        ];
    ctx.lineCap = "round";
    for (const [colour, wider] of passes) {
      for (const { path, width } of shown) stroke(ctx, path, colour, (width + wider) * pen);
    }
  }

  paintRoads(ctx, box, pen) {
    for (const it of this.barriers)
      if (overlap(it.box, box)) trace(ctx, this.style.lines[it.kind], it.path, pen);
    for (const it of this.roads)
      if (overlap(it.box, box)) trace(ctx, this.style.roads[it.kind], it.path, pen);
  }
}
