// Plan by pointing: what a click or a drag on the map does to the trip.

import { toggled } from "../desk.js";
import { toast } from "../dom.js";
import { OFF_MAP } from "../map/grid.js";
import { joinStop, splitStop } from "./stops.js";

export class Pointing {
  /** What a plain click does: "route", "stop" or "avoid". */
  tool = "route";
  /** The cells of the route last found, in order. */
  cells = [];

  constructor(desk, view) {
    Object.assign(this, { desk, view });
  }

  #cellOf(stop) {
    return this.desk.world.find(splitStop(stop, this.desk.world).where);
  }

  /** Return the trip's own markers, for when there is no route to draw. */
  markers() {
    const { start, goal, via } = this.desk.trip;
    const ends = [[start, "start"], ...via.map((stop) => [stop, "stop"]), [goal, "goal"]];
    return ends
      .map(([where, role]) => ({ cell: this.#cellOf(where), role }))
      .filter(({ cell }) => cell !== OFF_MAP);
  }

  pick(cell, event) {
    const { desk } = this;
    const { start, via, orders } = desk.trip;
    const name = desk.world.nameOf(cell);
    if (
      event.type === "contextmenu" ||
      event.altKey ||
      event.key === "a" ||
      (this.tool === "avoid" && event.key !== "s")
    ) {
      const avoid = orders.avoid ?? [];
      desk.order({
        avoid: toggled(
          avoid.find((it) => desk.world.find(it) === cell) ?? desk.world.grid.label(cell),
          avoid,
        ),
      });
    } else if (event.shiftKey || event.key === "s" || this.tool === "stop") {
      const others = via.filter((stop) => this.#cellOf(stop) !== cell);
      desk.change({ via: others.length < via.length ? others : via.toSpliced(this.#turnOf(cell), 0, name) });
    } else if (this.#cellOf(start) === cell) {
      if (desk.trip.goal) toast("The trip is cleared. Undo brings it back.");
      desk.change({ start: "", goal: "", via: [] });
    } else desk.change(start ? { goal: name } : { start: name });
  }

  /** Return the buttons for a hex that a finger has tapped, or null if a tool is in hand. */
  offers(cell) {
    if (this.tool !== "route") return null;
    const { desk } = this;
    const { start, goal, via, orders } = desk.trip;
    const name = desk.world.nameOf(cell);
    const isHere = (where) => this.#cellOf(where) === cell;
    const isEnd = isHere(start) || isHere(goal);
    return {
      "Go here": start && !isEnd && (() => desk.change({ goal: name })),
      "Start here": !isEnd && (() => desk.change({ start: name })),
      [via.some(isHere) ? "No stop" : "Stop here"]: goal && !isEnd && (() => this.pick(cell, { key: "s" })),
      [orders.avoid?.some(isHere) ? "Allow" : "Keep out"]: !isEnd && (() => this.pick(cell, { key: "a" })),
    };
  }

  /** Return the index in the route of the hex nearest to a cell. */
  #along(cell) {
    const { grid } = this.desk.world;
    const [x, y] = grid.centre(cell);
    const distances = this.cells.map((it) => Math.hypot(grid.centre(it)[0] - x, grid.centre(it)[1] - y));
    return distances.indexOf(Math.min(...distances));
  }

  /** Return where among the stops a new one belongs, going by the stretch of the route that passes nearest. */
  #turnOf(cell) {
    const reached = this.#along(cell);
    return this.desk.trip.via.filter((stop) => this.cells.indexOf(this.#cellOf(stop)) <= reached).length;
  }

  /** Return what dragging from a point of the screen does with each cell that it crosses, if anything. */
  grab(x, y) {
    const { desk, view } = this;
    const reach = Math.max(view.camera.size * 0.4, 12);
    const isNear = (cell, within = reach) =>
      cell !== OFF_MAP && Math.hypot(view.screenOf(cell)[0] - x, view.screenOf(cell)[1] - y) < within;
    const { via } = desk.trip;
    const end = ["goal", "start"].find((key) => isNear(this.#cellOf(desk.trip[key])));
    if (end) return this.#carrying((name) => ({ [end]: name }));
    const index = via.findIndex((stop) => isNear(this.#cellOf(stop)));
    if (index >= 0)
      return this.#carrying((where) => ({
        via: via.with(index, joinStop({ ...splitStop(via[index], desk.world), where })),
      }));
    const held = this.cells.find((cell) => isNear(cell, Math.max(view.camera.size * 0.45, 7)));
    if (held === undefined) return null;
    const turn = this.#turnOf(held);
    return this.#carrying((name) => ({ via: via.toSpliced(turn, 0, name) }));
  }

  #carrying(changes) {
    let last = OFF_MAP;
    const drag = {};
    return (cell) => cell !== last && this.desk.change(changes(this.desk.world.nameOf((last = cell))), drag);
  }
}
