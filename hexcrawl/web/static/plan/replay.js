// Play one rolled journey on the map, hour by hour, beside its log.

import { Question } from "../api.js";
import { button, byId, capital, commandLine, complain, fill, h, select } from "../dom.js";
import { eventLog } from "../log.js";

const SPEEDS = [
  [1, "slow"],
  [4, "steady"],
  [16, "fast"],
]; // hours a second
const HALTS_FASTER = 4;
const TWILIGHT = 1.5; // hours

const clamp = (value) => Math.min(Math.max(value, 0), 1);
const two = (number) => String(number).padStart(2, "0");

export class Replay {
  told = null;
  #hour = 0;
  #speed = SPEEDS[1][0];
  #frame = 0;
  #line = -1;

  /** `closed` is called when the map is free again. */
  constructor(desk, view, closed) {
    Object.assign(this, { desk, view, closed });
    this.question = new Question("journey", { answered: (told) => this.#open(told), failed: complain });
    this.toggle = button("Pause", () => (this.#frame ? this.#pause() : this.#play()), { class: "primary" });
    this.slider = h("input", {
      type: "range",
      step: 1,
      "aria-label": "Hours since leaving",
      oninput: () => this.#seek(Number(this.slider.value)),
    });
    this.clock = h("output", { "aria-live": "off" });
    const speed = select(SPEEDS, this.#speed, (it) => (this.#speed = Number(it)), {
      "aria-label": "Speed of the replay",
    });
    fill(byId("replay-bar"), this.toggle, this.clock, this.slider, speed);
    addEventListener("keydown", (event) => event.key === "Escape" && !byId("dialog").open && this.close());
  }

  /** Replay a run of the trip's batch, over the cells of its `plan`. */
  start(run, plan) {
    this.plan = plan;
    this.opener = document.activeElement;
    this.question.ask(this.desk.trip, { run });
  }

  #showPanels(shown) {
    document.body.classList.toggle("replaying", shown);
    byId("replay").hidden = byId("replay-bar").hidden = !shown;
    byId("results").scrollTop = 0;
  }

  #open(told) {
    const { grid } = this.desk.world;
    this.told = told;
    this.positions = told.positions.map(([hour, cell, next, share, lost]) => ({
      hour,
      lost,
      point: grid.between(cell, next, share),
    }));
    this.rivals = told.rivals.map(({ positions }) =>
      positions.map(([hour, cell, next, share]) => ({ hour, point: grid.between(cell, next, share) })),
    );
    this.events = told.journey.events.filter((event) => event.kind !== "hour" || event.doing === "march");
    this.log = eventLog(this.events, told.headings);
    this.log.lines.forEach((line, index) => (line.onclick = () => this.#seek(this.events[index].hour)));
    this.#line = -1;
    for (const line of this.log.lines) line.classList.add("to-come");
    const title = h("h2", {}, `Journey ${told.journey.run.toLocaleString("en")}`);
    const head = h(
      "section",
      {},
      h(
        "div",
        { class: "row" },
        title,
        button("Back to the plan", () => this.close(), { class: "small" }),
      ),
      h("p", {}, told.headline),
      told.rivals.map((it) => h("p", {}, it.result)),
    );
    fill(byId("replay"), head, this.log.element, h("section", {}, commandLine(told.command)));
    this.#showPanels(true);
    this.slider.max = Math.ceil(told.journey.elapsed_hours);
    this.view.fit(
      told.scene.tracks.flatMap((track) => track.cells),
      2.5,
    );
    this.toggle.focus();
    this.#seek(0);
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.#play();
  }

  close() {
    this.question.drop();
    if (!this.told) return;
    const hadFocus = document.activeElement.closest("#replay, #replay-bar");
    this.#pause();
    this.told = null;
    this.#showPanels(false);
    byId("map").style.removeProperty("--dark");
    if (hadFocus) this.opener.focus();
    this.closed();
  }

  #play() {
    const end = this.told.journey.elapsed_hours;
    let before = performance.now();
    if (this.#hour >= end) this.#hour = 0;
    this.toggle.textContent = "Pause";
    const step = () => {
      const seconds = Math.min(performance.now() - before, 100) / 1000;
      before = performance.now();
      const { moving, until } = this.#stretch();
      const ahead = this.#hour + seconds * this.#speed * (moving ? 1 : HALTS_FASTER);
      this.#showHour(moving ? ahead : Math.min(ahead, until));
      if (this.#hour < end) this.#frame = requestAnimationFrame(step);
      else this.#pause();
    };
    this.#frame = requestAnimationFrame(step);
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.toggle.textContent = "Play";
  }

  #seek(hour) {
    this.#pause();
    this.#showHour(hour);
  }

  /** Return how many positions have been passed, where the party is, and whether it is on the move. */
  #stretch(positions = this.positions) {
    const index = Math.max(
      positions.findLastIndex((it) => it.hour <= this.#hour),
      0,
    );
    const [from, to = from] = positions.slice(index, index + 2);
    const share = to.hour > from.hour ? clamp((this.#hour - from.hour) / (to.hour - from.hour)) : 0;
    const point = from.point.map((at, axis) => at + (to.point[axis] - at) * share);
    return {
      passed: index + 1,
      point,
      lost: from.lost,
      until: to.hour,
      moving: String(from.point) !== String(to.point),
    };
  }

  #showHour(hour) {
    const { journey, departure, days } = this.told;
    this.#hour = Math.min(hour, journey.elapsed_hours);
    const minutes = Math.round((departure + this.#hour) * 60);
    const [day, dawn, dusk] = days[Math.floor(minutes / 1440) + 1] ?? Object.values(days).at(-1);
    const ofDay = (minutes / 60) % 24;
    this.slider.value = this.#hour < journey.elapsed_hours ? this.#hour : this.slider.max;
    this.clock.value =
      this.slider.ariaValueText = `${capital(day)}, ${two(Math.floor(ofDay))}:${two(minutes % 60)}`;
    const flashing = this.#frame && this.#speed > SPEEDS[1][0]; // nights would go by too fast for the eye
    const dark = flashing ? 0 : clamp(Math.max(dawn - ofDay, ofDay - dusk) / TWILIGHT + 0.5);
    byId("map").style.setProperty("--dark", dark.toFixed(2));
    const count = this.events.findLastIndex((event) => event.hour <= this.#hour + 1e-9) + 1;
    this.#markLine(count - 1);
    this.view.show(this.#scene(this.events.slice(0, count)));
  }

  #scene(past) {
    const { scene } = this.told;
    const now = this.#stretch();
    const tracks = [{ role: "plan", cells: this.plan }];
    let last = null;
    for (const { point, lost } of [...this.positions.slice(0, now.passed), now]) {
      const role = lost ? "lost" : "route";
      if (role !== tracks.at(-1).role) tracks.push({ role, points: last ? [last] : [] });
      if (String(point) !== String(last)) tracks.at(-1).points.push((last = point));
    }
    const rivals = this.rivals.map((positions) => this.#stretch(positions));
    for (const [at, { passed, point }] of rivals.entries()) {
      const points = [...this.rivals[at].slice(0, passed).map((it) => it.point), point];
      tracks.unshift({ role: "rival", points: points.filter((it, i) => String(it) !== String(points[i - 1])) });
    }
    const count = (kind) => past.filter((event) => event.kind === kind).length;
    const met = scene.markers.filter((marker) => marker.role === "encounter").slice(0, count("encounter"));
    const believed = now.lost && past.at(-1)?.believed_hex;
    const markers = [
      ...scene.markers.filter((marker) => marker.role !== "encounter" && marker.role !== "meeting"),
      ...scene.markers.filter((marker) => marker.role === "meeting").slice(0, count("meeting")),
      ...rivals.map(({ point }) => ({ role: "rival", point })),
      ...met,
      ...(believed
        ? [{ role: "believed", point: this.desk.world.grid.centre(this.desk.world.find(believed)) }]
        : []),
      { role: "party", point: now.point },
    ];
    return { tracks, markers, camps: scene.camps.slice(0, count("camp")), avoided: scene.avoided };
  }

  #markLine(index) {
    if (index === this.#line) return;
    const { lines } = this.log;
    for (let at = Math.max(Math.min(index, this.#line), 0); at <= Math.max(index, this.#line); at++) {
      lines[at].classList.toggle("to-come", at > index);
      lines[at].classList.toggle("now", at === index);
    }
    this.#line = index;
    const panel = byId("results");
    if (lines[index]) panel.scrollTop = lines[index].offsetTop - panel.clientHeight * 0.62;
  }
}
