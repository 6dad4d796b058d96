// Draw what lies over the map: tracks, markers, camps and the hexes being pointed at.

import { SANS, curve, fillPath, stamp, stroke, trace } from "./pens.js";

const RINGS = ["start", "stop", "goal"];
const BESIDE_THE_PARTY = ["rival", "last_seen"];
const LANES = [1, -1, 2, -2, 3];

/** The size, in hexes, at which lines and markers are drawn: never too thin to see, nor swamping. */
const penOf = (camera) => Math.min(Math.max(camera.size, 36), 60 + camera.size * 0.3) / camera.size;

/** Return a line's points moved sideways, so that routes that share a road can all be seen. */
function inLane(points, distance) {
  return points.map(([x, y], at) => {
    const [from, to] = [points[Math.max(at - 2, 0)], points[Math.min(at + 2, points.length - 1)]];
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
    return [x + ((to[1] - from[1]) / length) * distance, y - ((to[0] - from[0]) / length) * distance];
  });
}

/** Draw what belongs under places' symbols. A track has `cells` or `points`, and an alternative its `number`. */
export function drawUnderPlaces(ctx, world, camera, { tracks = [], markers = [] }) {
  const { grid, style } = world;
  const pen = penOf(camera);
  for (const { cells, points, role, number } of tracks) {
    const line = points ?? cells.map((cell) => grid.centre(cell));
    if (number)
      trace(
        ctx,
        style.lines[`alternative${number}`],
        curve(inLane(line, LANES[number - 1] * 0.15 * pen)),
        pen,
      );
    else trace(ctx, style.lines[role], curve(line), pen);
  }
  for (const { cell, role } of markers) {
    if (RINGS.includes(role)) stamp(ctx, style.marks[role], ...grid.centre(cell), pen * 1.15);
  }
}

/** Draw what belongs over them. A marker has a `cell` or a `point`. */
export function drawOverPlaces(ctx, world, camera, { camps = [], markers = [], explored }) {
  const { grid, style } = world;
  const pen = penOf(camera);
  for (const cell of explored ?? []) stamp(ctx, style.marks.explored, ...grid.centre(cell), 1);
  drawCamps(ctx, world, camera, camps, markers);
  for (const { cell, point, role } of markers) {
    const [x, y] = point ?? grid.centre(cell);
    if (role === "encounter") stamp(ctx, style.marks[role], x - 0.27 * pen, y + 0.24 * pen, pen * 1.2);
    else if (!RINGS.includes(role))
      stamp(ctx, style.marks[role], x + (BESIDE_THE_PARTY.includes(role) ? 0.3 * pen : 0), y, Math.min(pen * 1.6, Math.max(0.95, 56 / camera.size)));
  }
}

function drawCamps(ctx, { grid, style, placesAt }, camera, camps, markers) {
  const radius = Math.min(Math.max(camera.size * 0.2, 8.5), 13);
  const rings = markers
    .filter(({ role }) => RINGS.includes(role))
    .map(({ cell }) => camera.toScreen(...grid.centre(cell)));
  let last = [Infinity, Infinity];
  ctx.save();
  ctx.setTransform(camera.ratio, 0, 0, camera.ratio, 0, 0);
  Object.assign(ctx, { textAlign: "center", textBaseline: "middle" });
  for (const { night, cell, next_cell, share } of camps) {
    const at = grid.between(cell, next_cell, share);
    let [x, y] = camera.toScreen(...at);
    if (camera.size >= 10 && placesAt.has(grid.cellAt(...at))) y -= radius * 1.7;
    if (Math.hypot(x - last[0], y - last[1]) < radius * (camera.size < 10 ? 5 : 1.9)) continue;
    if (camera.size < 10 && rings.some((ring) => Math.hypot(x - ring[0], y - ring[1]) < radius * 3)) continue;
    last = [x, y];
    const disc = new Path2D();
    disc.arc(x, y, radius, 0, 2 * Math.PI);
    fillPath(ctx, disc, style.colours.white);
    stroke(ctx, disc, style.colours.route, 2);
    ctx.fillStyle = style.colours.ink;
    ctx.font = `bold ${radius * (night > 99 ? 0.9 : night > 9 ? 1.1 : 1.3)}px ${SANS}`;
    ctx.fillText(night, x, y + 0.5);
  }
  ctx.restore();
}

/** Ring a hex, however small it is on the screen. */
export function drawRing(ctx, { grid, style }, camera, cell) {
  const [x, y] = grid.centre(cell);
  const grown = Math.max(1, 14 / camera.size);
  const ring = new Path2D();
  ring.addPath(grid.shapes([cell]), new DOMMatrix().scale(grown, grown, 1, x, y));
  ctx.lineJoin = ctx.lineCap = "round";
  fillPath(ctx, ring, "#ffffff38");
  stroke(ctx, ring, style.colours.white, 4.5 / camera.size);
  stroke(ctx, ring, style.colours.ink, 2 / camera.size);
}

/** Write a few words on a tag in each of some hexes. */
export function drawTags(ctx, { grid, style, placesAt }, camera, tags) {
  if (camera.size < 44) return;
  ctx.save();
  ctx.setTransform(camera.ratio, 0, 0, camera.ratio, 0, 0);
  Object.assign(ctx, { textAlign: "center", textBaseline: "middle", font: `600 11px ${SANS}` });
  for (const { cell, text } of tags) {
    const [x, y] = camera
      .toScreen(...grid.centre(cell))
      .map((at, down) => at - down * placesAt.has(cell) * camera.size * 0.36);
    const [width, tag] = [ctx.measureText(text).width + 10, new Path2D()];
    tag.roundRect(x - width / 2, y - 9, width, 17, 8);
    fillPath(ctx, tag, `${style.colours.ink}d8`);
    ctx.fillStyle = style.colours.paper;
    ctx.fillText(text, x, y);
  }
  ctx.restore();
}
