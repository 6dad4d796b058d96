// What a drag across the map passes over: a run of hexes, or of the sides between them.

import { OFF_MAP } from "../map/grid.js";

/** @typedef {import("../map/grid.js").Grid} Grid */
/** @typedef {[number, number]} Point */

const STRIDE = 0.1; // in hexes, between the points at which a quick drag is looked at
const CORE = 0.44; // a line enters a hex only this near its middle, so that it does not catch corners

/** @type {(one: Point, other: Point) => number} */
const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/**
 * Return points along a straight line, without its first.
 * @param {Point} from
 * @param {Point} to
 * @returns {Point[]}
 */
export function along(from, to) {
  const count = Math.max(Math.ceil(apart(from, to) / STRIDE), 1);
  return Array.from({ length: count }, (_, index) => {
    const share = (index + 1) / count;
    return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
  });
}

/**
 * Return the cells under a round brush at some points. A `radius` of 0 is one hex.
 * @param {Grid} grid
 * @param {Point[]} points
 * @param {number} radius
 * @returns {number[]}
 */
export function brushed(grid, points, radius) {
  const middles = [...new Set(points.map((point) => grid.cellAt(...point)))].filter((it) => it !== OFF_MAP);
  const around = middles.flatMap((cell) => {
    const [x, y] = grid.centre(cell);
    /** @type {number[]} */
    const near = grid.cellsIn([x - radius, y - radius, x + radius, y + radius]);
    return near.filter((it) => apart(grid.centre(it), [x, y]) < radius + 0.1);
  });
  return [...new Set(around)];
}

/**
 * Return the run of cells that some points follow. Going back along the run shortens it.
 * @param {Grid} grid
 * @param {Point[]} points
 */
export function followed(grid, points) {
  /** @type {number[]} */
  const run = [];
  for (const [index, point] of points.entries()) {
    const cell = grid.cellAt(...point);
    const isEnd = index === 0 || index === points.length - 1;
    if (cell === OFF_MAP || cell === run.at(-1) || (!isEnd && apart(point, grid.centre(cell)) > CORE))
      continue;
    if (cell === run.at(-2)) run.pop();
    else run.push(cell);
  }
  return run;
}

/**
 * Return the sides whose middles some points pass, each as its two cells; for a click, the nearest side.
 * @param {Grid} grid
 * @param {Point[]} points
 * @returns {number[][]}
 */
export function sidesPassed(grid, points) {
  const nearest = points.flatMap((point) => {
    const cell = grid.cellAt(...point);
    if (cell === OFF_MAP) return [];
    const [x, y] = grid.centre(cell);
    const gaps = [0, 1, 2, 3, 4, 5].map((side) =>
      apart(point, [x + grid.step(side)[0] / 2, y + grid.step(side)[1] / 2]),
    );
    const gap = Math.min(...gaps);
    return [
      { gap, cells: [cell, grid.neighbour(cell, gaps.indexOf(gap))].sort((one, other) => one - other) },
    ];
  });
  const passed = nearest.filter(({ gap }) => gap < 0.2);
  const sides = (passed.length ? passed : nearest.slice(0, 1)).map(({ cells }) => cells);
  return [...new Map(sides.map((cells) => [`${cells}`, cells])).values()].filter(
    (cells) => cells[0] !== OFF_MAP,
  );
}
