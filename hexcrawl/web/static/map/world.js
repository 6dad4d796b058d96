// A map as the server sends it, made ready to draw and to ask about.

import { bytesOf } from "./art.js";
import { Grid, OFF_MAP } from "./grid.js";

const BY_RANK = ["capital", "city", "town", "port", "castle", "village"];

/** Return the number for each cell in the server's base 64. */
export function unpack(text) {
  return new Uint16Array(bytesOf(text).buffer);
}

/** Return lists of items by key. `keysOf` gives every key that an item belongs under. */
export function grouped(items, keysOf) {
  const groups = new Map();
  for (const item of items) {
    for (const key of keysOf(item)) {
      if (groups.has(key)) groups.get(key).push(item);
      else groups.set(key, [item]);
    }
  }
  return groups;
}

const rank = (place) => (BY_RANK.indexOf(place.symbol) + 7) % 7;

export class World {
  constructor(data) {
    Object.assign(this, data);
    this.grid = new Grid(data.grid);
    for (const [name, { names, codes }] of Object.entries(data.layers))
      this[name] = { names, codes: unpack(codes) };
    this.places = [...data.places].sort((one, other) => rank(one) - rank(other));
    this.placesAt = grouped(this.places, (place) => [place.cell]);
    this.linesAt = grouped([...this.roads, ...this.rivers, ...this.barriers], (line) => new Set(line.cells));
  }

  /** Return what a layer holds in a cell, such as "forest + hills"; "" for nothing. */
  at(layer, cell) {
    return cell === OFF_MAP ? "" : this[layer].names[this[layer].codes[cell]];
  }

  has(cell) {
    return this.at("terrain", cell) !== "";
  }

  isWater(cell) {
    return cell !== OFF_MAP && this.water[this.terrain.codes[cell]];
  }

  /** Return a cell's place if that name can mean nothing else, and otherwise its number. */
  nameOf(cell) {
    const name = this.placesAt.get(cell)?.[0].name;
    const namesakes = this.places.filter((place) => place.name.toLowerCase() === name?.toLowerCase());
    const clear =
      name && !/\d/.test(name) && !name.startsWith("-") && namesakes.every((place) => place.cell === cell);
    return clear ? name : this.grid.label(cell);
  }

  /** Return the cell of a place or a number as the page itself writes them, or OFF_MAP. */
  find(text) {
    const cell = this.grid.cellOf(text);
    if (cell !== OFF_MAP) return cell;
    return this.places.find((place) => place.name.toLowerCase() === text.toLowerCase())?.cell ?? OFF_MAP;
  }
}
