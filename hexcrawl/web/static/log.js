// A journey's events, under the heading of each day.

import { h } from "./dom.js";

/** Return the log's element, and the line for each event. */
export function eventLog(events) {
  const element = h("div", { class: "log" });
  const lines = events.map((event, index) => {
    if (event.day !== events[index - 1]?.day) element.append(h("h3", {}, `Day ${event.day}`));
    const kind = event.kind === "roll" && event.passed === false && !("relief" in event) ? "failed" : event.kind;
    return element.appendChild(h("p", { class: kind }, h("time", {}, event.time), h("span", {}, event.text)));
  });
  return { element, lines };
}

/** Return a list of figures, each a pair of what it is and its value. */
export const figures = (pairs) =>
  h("dl", { class: "figures" }, pairs.filter(Boolean).map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))));
