// Where hexes lie. As in the library, neighbouring centres are 1 apart and a cell is row * columns + column.

const LANE_GAP = Math.sqrt(3) / 2;
export const OFF_MAP = -1;

export class Grid {
  constructor({ flat, first_shifted, columns, rows, odd_columns = columns, odd_rows = rows, row_first = false }) {
    this.rowFirst = row_first;
    this.flat = flat;
    this.columnLabels = [columns, odd_columns];
    this.rowLabels = [rows, odd_rows];
    this.columns = columns.length;
    this.rows = rows.length;
    this.shiftedParity = first_shifted ? 0 : 1;
    this.corners = [0, 1, 2, 3, 4, 5, 0].map((corner) => {
      const angle = ((corner * 60 - (flat ? 120 : 90)) * Math.PI) / 180;
      return [Math.cos(angle) / Math.sqrt(3), Math.sin(angle) / Math.sqrt(3)];
    });
    const [across, along] = flat ? [this.columns, this.rows] : [this.rows, this.columns];
    const far = [(across - 1) * LANE_GAP + 0.6, along + 0.1];
    this.box = [-0.6, -0.6, ...(flat ? far : far.reverse())];
  }

  // A lane is a column of flat hexes or a row of pointy ones. Every other lane sits half a hex along.
  #shift(lane) {
    return (lane & 1) === this.shiftedParity ? 0.5 : 0;
  }

  label(cell) {
    const [column, row] = [cell % this.columns, Math.floor(cell / this.columns)];
    const [across, down] = [this.columnLabels[row & 1][column], this.rowLabels[column & 1][row]];
    return this.rowFirst ? down + across : across + down;
  }

  /** Return the cell with exactly this printed number, or OFF_MAP. */
  cellOf(label) {
    for (const starts of this.columnLabels) {
      for (const [column, start] of starts.entries()) {
        if (!(this.rowFirst ? label.endsWith(start) : label.startsWith(start))) continue;
        const rest = this.rowFirst ? label.slice(0, -start.length) : label.slice(start.length);
        const row = this.rowLabels[column & 1].indexOf(rest);
        if (row >= 0 && this.label(row * this.columns + column) === label) return row * this.columns + column;
      }
    }
    return OFF_MAP;
  }

  centre(cell) {
    const column = cell % this.columns;
    const row = (cell - column) / this.columns;
    return this.flat
      ? [column * LANE_GAP, row + this.#shift(column)]
      : [column + this.#shift(row), row * LANE_GAP];
  }

  /** Return the point a share of the way from one cell to the next. */
  between(cell, next, share) {
    const [x, y] = this.centre(cell);
    if (!share) return [x, y];
    const [toX, toY] = this.centre(next);
    return [x + (toX - x) * share, y + (toY - y) * share];
  }

  cellAt(x, y) {
    const across = this.flat ? x : y;
    const along = this.flat ? y : x;
    let lane = Math.floor(across / LANE_GAP);
    const here = along - this.#shift(lane);
    const there = along - this.#shift(lane + 1);
    const nearHere = (across - lane * LANE_GAP) ** 2 + (here - Math.round(here)) ** 2;
    const nearThere = (across - (lane + 1) * LANE_GAP) ** 2 + (there - Math.round(there)) ** 2;
    if (nearThere < nearHere) lane += 1;
    const step = Math.round(nearThere < nearHere ? there : here);
    return this.flat ? this.#cell(lane, step) : this.#cell(step, lane);
  }

  #cell(column, row) {
    return column >= 0 && column < this.columns && row >= 0 && row < this.rows
      ? row * this.columns + column
      : OFF_MAP;
  }

  /** Return the cell some columns and rows away, or OFF_MAP. */
  moved(cell, columns, rows) {
    return this.#cell((cell % this.columns) + columns, Math.floor(cell / this.columns) + rows);
  }

  /** Return the step from a centre to the centre across a side. Side k joins corners k and k + 1. */
  step(side) {
    const [from, to] = [this.corners[side], this.corners[side + 1]];
    return [from[0] + to[0], from[1] + to[1]];
  }

  neighbour(cell, side) {
    const [x, y] = this.centre(cell);
    const [right, down] = this.step(side);
    return this.cellAt(x + right, y + down);
  }

  /** Return the cells that touch a box of [left, top, right, bottom], and a few beside it. */
  cellsIn([left, top, right, bottom]) {
    const [wide, high] = this.flat ? [LANE_GAP, 1] : [1, LANE_GAP];
    const cells = [];
    const lastColumn = Math.min(Math.floor((right + 0.8) / wide), this.columns - 1);
    const lastRow = Math.min(Math.floor((bottom + 0.8) / high), this.rows - 1);
    for (let row = Math.max(Math.ceil((top - 1.3) / high), 0); row <= lastRow; row++) {
      for (let column = Math.max(Math.ceil((left - 1.3) / wide), 0); column <= lastColumn; column++) {
        cells.push(row * this.columns + column);
      }
    }
    return cells;
  }

  /** Return the outlines of some hexes as one path. */
  shapes(cells) {
    const path = new Path2D();
    for (const cell of cells) {
      const [x, y] = this.centre(cell);
      path.moveTo(x + this.corners[0][0], y + this.corners[0][1]);
      for (let corner = 1; corner <= 6; corner++)
        path.lineTo(x + this.corners[corner][0], y + this.corners[corner][1]);
    }
    return path;
  }

  /** Return the sides of some hexes for which `wanted(neighbour, cell, side)` holds, as one path. */
  sides(cells, wanted) {
    const path = new Path2D();
    for (const cell of cells) {
      const [x, y] = this.centre(cell);
      for (let side = 0; side < 6; side++) {
        const [from, to] = [this.corners[side], this.corners[side + 1]];
        if (!wanted(this.cellAt(x + from[0] + to[0], y + from[1] + to[1]), cell, side)) continue;
        path.moveTo(x + from[0], y + from[1]);
        path.lineTo(x + to[0], y + to[1]);
      }
    }
    return path;
  }
}

/** Return the [left, top, right, bottom] that holds some points, with a margin. */
export function boxOf(points, margin) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    box[0] = Math.min(box[0], x - margin);
    box[1] = Math.min(box[1], y - margin);
    box[2] = Math.max(box[2], x + margin);
    box[3] = Math.max(box[3], y + margin);
  }
  return box;
}

export const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
