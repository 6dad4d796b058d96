// Draw places and the names of places and rivers. The greatest come first, and none covers another.

import { overlap } from "./grid.js";
import { SERIF, Sprites, blank, centred, stamp } from "./pens.js";

const NAME_SIZES = { capital: 1.25, city: 1.12, town: 1.04 };
const LONGEST_NAME = 40;
const BUCKET = 96;

/** The boxes on the screen that are taken. */
class Room {
  #buckets = new Map();

  #near(box) {
    const lists = [];
    for (let x = Math.floor(box[0] / BUCKET); x * BUCKET <= box[2]; x++) {
      for (let y = Math.floor(box[1] / BUCKET); y * BUCKET <= box[3]; y++) {
        const key = x * 65536 + y;
        if (!this.#buckets.has(key)) this.#buckets.set(key, []);
        lists.push(this.#buckets.get(key));
      }
    }
    return lists;
  }

  isFree(box) {
    return !this.#near(box).some((list) => list.some((taken) => overlap(taken, box)));
  }

  take(box) {
    for (const list of this.#near(box)) list.push(box);
  }
}

const around = (x, y, wide, high = wide) => [x - wide / 2, y - high / 2, x + wide / 2, y + high / 2];
const shortened = (name) => (name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name);

export class Labels {
  #sprites = new Sprites();
  #ruler = blank(1, 1);
  #layouts = new Map();
  #widths = new Map();
  #marked = [];
  #travelled = [];

  constructor(world) {
    this.world = world;
    this.rivers = world.rivers
      .filter((river) => river.name && river.cells.length > 2)
      .map((river) => ({ name: river.name, bed: river.reaches.map((points) => points[points.length >> 1]) }));
  }

  /** Put the places in the `marked` cells before all others, and keep names off the `travelled` ones if possible. */
  mark(marked, travelled) {
    if (`${marked} ${travelled}` !== `${this.#marked} ${this.#travelled}`) this.#layouts.clear();
    [this.#marked, this.#travelled] = [marked, travelled];
  }

  draw(ctx, camera) {
    // Laid out for a few sizes only, so that names hold still as the map moves.
    const step = Math.floor(Math.log2(camera.size) * 3);
    if (!this.#layouts.has(step)) this.#layouts.set(step, this.#layOut(2 ** (step / 3)));
    const { ratio, width, height } = camera;
    for (const item of this.#layouts.get(step)) {
      const [x, y] = camera.toScreen(...item.at);
      if (x < -200 || y < -100 || x > width + 200 || y > height + 100) continue;
      const sprite = this.#sprites.get(
        `${item.key} ${ratio}`,
        item.width * ratio,
        item.height * ratio,
        (on) => {
          on.scale(ratio, ratio);
          item.paint(on);
        },
      );
      centred(ctx, sprite, (x + item.right) * ratio, (y + item.down) * ratio);
    }
  }

  #layOut(size) {
    const { grid, places } = this.world;
    const [room, pen] = [new Room(), Math.min(Math.max(size * 1.25, 34), 60 + size * 0.2)];
    const isMarked = (place) => this.#marked.includes(place.cell);
    const [symbols, names] = [new Map(), []];
    const shown = [...places.filter(isMarked), ...places.filter((place) => !isMarked(place))].filter(
      (place) => {
        if (symbols.has(place.cell)) return true;
        const [x, y] = grid.centre(place.cell).map((at) => at * size);
        if (
          !isMarked(place) &&
          !room.isFree(around(x, y, size < 10 ? 110 : pen * 0.3, size < 10 ? 70 : pen * 0.3))
        )
          return false;
        room.take(around(x, y, pen * 0.44));
        return symbols.set(place.cell, this.#symbol(place, pen));
      },
    );
    const route = new Room();
    for (const cell of this.#travelled)
      route.take(around(...grid.centre(cell).map((at) => at * size), Math.max(size * 0.6, 12)));
    for (const place of shown)
      names.push(this.#placeName(place, size, pen * (isMarked(place) ? 0.46 : 0.26), room, route));
    if (size >= 12) for (const river of this.rivers) names.push(this.#riverName(river, size, room));
    return [...symbols.values(), ...names.filter(Boolean)];
  }

  #symbol(place, pen) {
    const { places, marks, colours } = this.world.style;
    const anchored = place.port && place.symbol !== "port";
    const paint = (ctx) => {
      stamp(ctx, places[place.symbol], 0, 0, pen, { halo: colours.halo });
      if (anchored) stamp(ctx, places.port, pen * 0.3, pen * 0.05, pen * 0.6);
      if (place.secret) stamp(ctx, marks.secret, pen * -0.29, pen * 0.05, pen * 0.6);
    };
    const key = `${place.symbol} ${anchored} ${place.secret} ${pen}`;
    return { key, at: this.world.grid.centre(place.cell), right: 0, down: 0, width: pen, height: pen, paint };
  }

  #words(name, { points, style, colour, turn = 0 }) {
    const [text, font] = [shortened(name), `${style} ${points.toFixed(1)}px ${SERIF}`];
    if (!this.#widths.has(font + text))
      this.#widths.set(font + text, Object.assign(this.#ruler, { font }).measureText(text).width);
    const [long, tall] = [this.#widths.get(font + text) + 6, points + 5];
    const [cos, sin] = [Math.abs(Math.cos(turn)), Math.abs(Math.sin(turn))];
    const paint = (ctx) => {
      ctx.rotate(turn);
      Object.assign(ctx, {
        font,
        textAlign: "center",
        textBaseline: "middle",
        lineJoin: "round",
        lineWidth: 3.4,
      });
      Object.assign(ctx, { strokeStyle: "#ffffffe0", fillStyle: colour });
      ctx.strokeText(text, 0, 0);
      ctx.fillText(text, 0, 0);
    };
    return {
      key: `${font} ${colour} ${turn} ${text}`,
      width: long * cos + tall * sin,
      height: tall * cos + long * sin,
      paint,
    };
  }

  #placeName(place, size, radius, room, route) {
    const { grid, style } = this.world;
    const words = this.#words(place.name, {
      points: Math.min(Math.max(9 + size * 0.1, 11), 16) * (NAME_SIZES[place.symbol] ?? 0.94),
      style: place.secret ? "italic" : place.symbol in NAME_SIZES ? "bold" : "",
      colour: style.colours[place.secret ? "secret" : "ink"],
    });
    const at = grid.centre(place.cell);
    const [aside, below] = [radius * 1.5 + words.width / 2, radius + words.height / 2];
    const spots = [
      [0, below],
      [aside, 0],
      [-aside, 0],
      [0, -below],
      [aside * 0.7, below],
      [-aside * 0.7, below],
      [aside * 0.7, -below],
      [-aside * 0.7, -below],
    ];
    const boxAt = ([right, down]) =>
      around(at[0] * size + right, at[1] * size + down, words.width - 2, words.height - 3);
    const free = spots.filter((spot) => room.isFree(boxAt(spot)));
    const inside = free.filter(
      (it) => boxAt(it)[0] > grid.box[0] * size && boxAt(it)[2] < grid.box[2] * size,
    );
    const spot = inside.find((it) => route.isFree(boxAt(it))) ?? inside[0] ?? free[0];
    if (!spot) return null;
    room.take(boxAt(spot));
    return { ...words, at, right: spot[0], down: spot[1] };
  }

  #riverName({ name, bed }, size, room) {
    for (const share of [0.5, 0.3, 0.7]) {
      const index = Math.min(Math.max(Math.floor(bed.length * share), 1), bed.length - 2);
      const [from, at, to] = bed.slice(index - 1, index + 2);
      const turn = Math.atan((to[1] - from[1]) / (to[0] - from[0] || 1e-9));
      const points = Math.min(9 + size * 0.08, 15);
      const words = this.#words(name, {
        points,
        turn,
        style: "italic",
        colour: this.world.style.colours.river_name,
      });
      const [right, down] = [Math.sin(turn), -Math.cos(turn)].map(
        (length) => length * (size * 0.1 + points * 0.7),
      );
      const box = around(at[0] * size + right, at[1] * size + down, words.width, words.height);
      if (!room.isFree(box)) continue;
      room.take(box);
      return { ...words, at, right, down };
    }
    return null;
  }
}
