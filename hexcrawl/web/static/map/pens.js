// Paint the library's glyphs and lines. Their lengths are in hundredths of a hex.

export const SERIF =
  '"Iowan Old Style", "Palatino Linotype", Palatino, "Book Antiqua", Georgia, "DejaVu Serif", serif';
export const SANS = "system-ui, sans-serif";

export function blank(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: Math.ceil(width),
    height: Math.ceil(height),
  });
  return canvas.getContext("2d");
}

const paths = new WeakMap();

/** Paint a glyph around a point, for hexes `size` apart. */
export function stamp(ctx, glyph, x, y, size, { halo } = {}) {
  ctx.save();
  ctx.translate(x, y);
  ctx.scale(size / 100, size / 100);
  ctx.lineCap = ctx.lineJoin = "round";
  for (const shape of glyph) if (!paths.has(shape)) paths.set(shape, new Path2D(shape.path));
  for (const shape of halo ? glyph : []) stroke(ctx, paths.get(shape), halo, shape.width + 5);
  for (const shape of glyph) {
    if (shape.fill) fillPath(ctx, paths.get(shape), shape.fill);
    if (shape.stroke) stroke(ctx, paths.get(shape), shape.stroke, shape.width);
  }
  ctx.restore();
}

export function fillPath(ctx, path, colour) {
  ctx.fillStyle = colour;
  ctx.fill(path);
}

export function stroke(ctx, path, colour, width) {
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.stroke(path);
}

/** Paint a line's strokes along a path, for hexes `size` apart. */
export function trace(ctx, line, path, size) {
  ctx.lineJoin = "round";
  for (const { colour, width, dashes } of line) {
    ctx.lineCap = dashes[0] ? "butt" : "round";
    ctx.setLineDash(dashes.map((length) => (length * size) / 100));
    stroke(ctx, path, colour, (width * size) / 100);
  }
  ctx.setLineDash([]);
}

export const middle = (one, other) => one.map((value, axis) => (value + other[axis]) / 2);

/** Return a curve from the first point to the last, through the middle of each step between. */
export function curve(points) {
  const path = new Path2D();
  if (!points.length) return path;
  path.moveTo(...points[0]);
  for (let at = 1; at < points.length - 1; at++) {
    path.lineTo(...middle(points[at - 1], points[at]));
    path.quadraticCurveTo(...points[at], ...middle(points[at], points[at + 1]));
  }
  path.lineTo(...points.at(-1));
  return path;
}

/** Small pictures, each painted once. Copying one is many times faster than painting it again. */
export class Sprites {
  #made = new Map();

  /** Return the canvas for a key. `paint` gets a context whose origin is the middle. */
  get(key, width, height, paint) {
    if (!this.#made.has(key)) {
      if (this.#made.size > 1500) this.#made.clear();
      const ctx = blank(width, height);
      ctx.translate(ctx.canvas.width / 2, ctx.canvas.height / 2);
      paint(ctx);
      this.#made.set(key, ctx.canvas);
    }
    return this.#made.get(key);
  }
}

export function centred(ctx, sprite, x, y) {
  ctx.drawImage(sprite, Math.round(x - sprite.width / 2), Math.round(y - sprite.height / 2));
}
