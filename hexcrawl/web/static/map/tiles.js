// Keep the painted map as tiles, so that moving it only copies pixels, however many hexes it has.

const TILE = 256;
const MOST_TILES = 400;
const OVERVIEW_PIXELS = 700;
const PAINTING_MS = 7; // of each frame
const TILES_A_FRAME = 3; // the browser paints later than it is told to, so time alone is no measure

export class Tiles {
  #sharp = { scale: 0, tiles: new Map() };
  // The last level to be finished stands in, stretched, until the new one is.
  #standIn = this.#sharp;

  /** The tiles `before`, of the same land, stand in until these are painted, so that an edit does not blink. */
  constructor(ground, before) {
    this.ground = ground;
    if (before) this.#standIn = before.#standIn;
    const [left, top, right, bottom] = ground.world.grid.box;
    const scale = Math.min(OVERVIEW_PIXELS / Math.max(right - left, bottom - top), 8);
    const canvas = ground.paint(left, top, (right - left) * scale, (bottom - top) * scale, scale, 1);
    this.overview = { canvas, box: [left, top, left + canvas.width / scale, top + canvas.height / scale] };
  }

  /** Paint every tile afresh, as the ground has changed. */
  spoil() {
    this.#sharp = { scale: 0, tiles: new Map() };
  }

  /** Draw what a camera sees, and return whether it is sharp all over. Nothing is painted in mid-zoom. */
  draw(ctx, camera) {
    const { scale, ratio } = camera.device;
    if (this.#sharp.scale !== scale && !camera.zooming) this.#sharp = { scale, tiles: new Map() };
    const level = this.#sharp;
    const wanted = level.scale === scale ? this.#slots(level, camera) : [];
    const missing = wanted.filter((slot) => !level.tiles.has(slot.key));
    const until = performance.now() + PAINTING_MS;
    for (let count = 0; missing.length && count < TILES_A_FRAME && performance.now() < until; count++) {
      const { key, box } = missing.shift();
      level.tiles.set(key, this.ground.paint(box[0], box[1], TILE, TILE, scale, ratio));
    }
    const sharp = level.scale === scale && !missing.length;
    if (sharp) this.#standIn = level;
    else this.#drawStandIns(ctx, camera);
    for (const { key, box } of wanted) {
      if (level.tiles.has(key)) place(ctx, camera, level.tiles.get(key), box, !sharp);
    }
    if (level.tiles.size > MOST_TILES + wanted.length) {
      level.tiles = new Map([...level.tiles].filter(([key]) => wanted.some((slot) => slot.key === key)));
    }
    return sharp;
  }

  #drawStandIns(ctx, camera) {
    const { scale, tiles } = this.#standIn;
    const usable = scale && scale < camera.device.scale * 4;
    const slots = usable ? this.#slots(this.#standIn, camera) : [];
    const held = slots.filter((slot) => tiles.has(slot.key));
    ctx.imageSmoothingEnabled = false; // stretching smoothly is slow without a graphics card
    if (!usable || held.length < slots.length) place(ctx, camera, this.overview.canvas, this.overview.box);
    for (const { key, box } of held) place(ctx, camera, tiles.get(key), box, true);
    ctx.imageSmoothingEnabled = true;
  }

  /** Return the tiles of a level that are in view, the middle ones first. */
  #slots({ scale }, camera) {
    const span = TILE / scale;
    const [view, map] = [camera.box, this.ground.world.grid.box];
    const [left, top] = [0, 1].map((edge) => Math.floor(Math.max(view[edge], map[edge]) / span));
    const [right, bottom] = [2, 3].map((edge) => Math.floor(Math.min(view[edge], map[edge]) / span));
    const slots = [];
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const box = [column, row, column + 1, row + 1].map((edge) => edge * span);
        slots.push({
          key: `${column} ${row}`,
          box,
          away: Math.hypot(2 * column - left - right, 2 * row - top - bottom),
        });
      }
    }
    return slots.sort((one, other) => one.away - other.away);
  }
}

function place(ctx, camera, canvas, box, clearing = false) {
  const { scale, x, y } = camera.device;
  const [left, top, right, bottom] = box.map((edge, index) => Math.round(edge * scale) + (index % 2 ? y : x));
  if (clearing) ctx.clearRect(left, top, right - left, bottom - top);
  ctx.drawImage(canvas, left, top, right - left, bottom - top);
}
