// Turn the mouse, fingers and keys on a map into pans, zooms, picks and drags.

import { OFF_MAP } from "./grid.js";
import { Offers } from "./offers.js";

const CLICK_SLACK = 6; // pixels that a click may wander
const TAP_SLACK = 12;
const DOUBLE_CLICK_MS = 500;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };

const pointOf = (event) => [event.offsetX, event.offsetY];
const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

export function watchPointers(view) {
  const { canvas } = view;
  const down = new Map();
  const offers = new Offers(view);
  // `carry` takes each cell that something is dragged to, and a `stroke` has move(point), end() and cancel().
  let press = null; // { from, moved, byTouch, carry, stroke }

  function begin(from, event) {
    const byTouch = event.pointerType === "touch";
    if (down.size > 1) {
      press.stroke?.cancel();
      return { from, byTouch, moved: true };
    }
    const stroke = event.button === 0 && !event.shiftKey && view.hands.stroke?.(...from, event);
    // A finger is too broad to tell taking hold of the route from moving the map.
    return { from, byTouch, stroke: stroke || null, carry: !byTouch && view.hands.grab?.(...from, event) };
  }

  function tap(cell, event) {
    view.point(cell);
    if (cell === OFF_MAP) return;
    if (press?.byTouch) offers.tapped(cell, event);
    else view.hands.pick?.(cell, event);
  }

  function pinch(was, now, other) {
    view.camera.pan((now[0] - was[0]) / 2, (now[1] - was[1]) / 2);
    const factor = apart(now, other) / Math.max(apart(was, other), 1);
    view.zoom(factor, (now[0] + other[0]) / 2, (now[1] + other[1]) / 2);
  }

  function drag(was, now) {
    if (!press.moved && apart(now, press.from) < (press.byTouch ? TAP_SLACK : CLICK_SLACK)) return;
    if (press.stroke) {
      press.moved = true;
      view.point(OFF_MAP);
      return press.stroke.move(now);
    }
    const start = press.moved ? was : press.from;
    press.moved = true;
    canvas.style.cursor = "grabbing";
    view.point(OFF_MAP);
    if (!press.carry) view.pan(now[0] - start[0], now[1] - start[1]);
    else if (view.cellUnder(...now) !== OFF_MAP) press.carry(view.cellUnder(...now));
  }

  // A double click on a button that closes its dialog must not go through to the map.
  let inDialog = null;
  document.addEventListener("click", (event) => (inDialog = event.target.closest("dialog") && event), true);
  const fellThrough = (event) =>
    inDialog &&
    event.timeStamp - inDialog.timeStamp < DOUBLE_CLICK_MS &&
    apart([event.x, event.y], [inDialog.x, inDialog.y]) < CLICK_SLACK;

  canvas.addEventListener("pointerdown", (event) => {
    if (fellThrough(event)) return;
    if (event.button === 2 && !down.size) press = null;
    if (event.button === 2 || !view.world) return;
    const from = pointOf(event);
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, from);
    press = begin(from, event);
  });
  canvas.addEventListener("pointermove", (event) => {
    const [was, now] = [down.get(event.pointerId), pointOf(event)];
    if (!was) {
      if (!view.world) return;
      canvas.style.cursor = view.hands.grab?.(...now, event) ? "grab" : "";
      return view.point(view.cellUnder(...now));
    }
    down.set(event.pointerId, now);
    const other = [...down].find(([id]) => id !== event.pointerId);
    if (other) pinch(was, now, other[1]);
    else drag(was, now);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(type, (event) => {
      if (!down.delete(event.pointerId)) return;
      canvas.style.cursor = "";
      const { stroke, moved } = press;
      press.stroke = null;
      if (stroke) return type === "pointerup" ? stroke.end() : stroke.cancel();
      if (type === "pointerup" && !moved && event.button === 0) tap(view.cellUnder(...pointOf(event)), event);
    });
  }
  canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && view.point(OFF_MAP));
  canvas.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (press?.stroke) return;
    if (press) press.moved = true; // a long touch is not a tap as well
    tap(view.cellUnder(...pointOf(event)), event);
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
      view.zoom(Math.exp(-Math.min(Math.max(pixels, -200), 200) / 500), ...pointOf(event));
    },
    { passive: false },
  );
}

export function watchKeys(view) {
  view.canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !view.world) return;
    const { key } = event;
    if (key in ARROWS) view.stepCursor(...ARROWS[key].map((step) => step * (event.shiftKey ? 5 : 1)));
    else if (key in ZOOMS) view.zoom(ZOOMS[key]);
    else if (key === "0") view.fit();
    else if (!["Enter", " ", "s", "a"].includes(key) || view.pointed === OFF_MAP) return;
    else view.hands.pick?.(view.pointed, event);
    event.preventDefault();
  });
  view.canvas.addEventListener(
    "focus",
    () => view.world && view.canvas.matches(":focus-visible") && view.stepCursor(0, 0),
  );
  view.canvas.addEventListener("blur", () => view.point(OFF_MAP));
}
