// Download a trip or a game as a picture, a handout or a text.

import { download } from "./api.js";
import { openDialog } from "./dialog.js";
import { commandLine, field, h, select, tick } from "./dom.js";
import { recall, remember } from "./memory.js";

let lastTicked = false; // for a browser that keeps nothing

const fileName = (title, path, { players }) => `${title} (${players ? "players" : "GM only"}) ${path}`;

/** `files` are pairs of a route and its label. A route with no suffix is a picture, and takes a format and an ink. */
function offer(files, forPlayers, extra, save, giveaways = []) {
  const choice = (name, choices, onchange = () => {}) => select(choices, null, onchange, { name });
  const format = field(
    "Format",
    choice("format", [
      ["pdf", "PDF"],
      ["png", "PNG"],
      ["svg", "SVG"],
    ]),
  );
  const ink = field("Ink", choice("theme", ["colour", ["print", "black and white"]]));
  const papers = [
    ["a4", "A4"],
    ["letter", "Letter"],
  ];
  const paper = field("Paper", choice("paper", /-(US|CA|MX|PH)$/.test(navigator.language) ? papers.toReversed() : papers));
  paper.hidden = files[0]?.[0] !== "handout";
  const warning = h("p", { class: "notice", role: "status" }, giveaways.join(" "));
  const warn = () => (warning.hidden = !lastTicked || players.hidden || giveaways.length === 0);
  const ticked = (on) => {
    remember("for players", (lastTicked = on));
    warn();
  };
  lastTicked = recall("for players") ?? lastTicked;
  const players = tick(forPlayers, lastTicked, ticked, { name: "players" });
  warn();
  const chosen = (file) => {
    paper.hidden = file !== "handout";
    format.hidden = ink.hidden = file.includes(".");
    players.hidden = file === "party.toml";
    warn();
  };
  const what = field("What", choice("file", files.filter(Boolean), chosen), { class: "field wide" });
  openDialog("Download", [h("div", { class: "fields" }, what, format, paper, ink, players), warning, extra], {
    Download: ({ file, format, ...query }) => save(file.includes(".") ? file : `${file}.${format}`, query),
  });
}

/** `found` is the route on the page, if there is one. `shown` says whether `alternatives` and `reach` are too. */
export function offerTrip(desk, found, shown = {}, reachGiveaways = []) {
  const trip = found ? desk.trip : { ...desk.trip, start: shown.reach ? desk.trip.start : "", goal: "" };
  const files = [
    found && ["handout", "Handout: map, itinerary and odds"],
    ["picture", `Picture of the ${found ? "route" : shown.reach ? "reach" : "map"}`],
    found && ["itinerary.md", "Itinerary, as Markdown"],
    trip.party && ["party.toml", "Party file, for the command line"],
  ];
  const command = found && [
    h("small", {}, "The same trip on the command line:"),
    commandLine(found.commands.route),
  ];
  const save = (path, query) => {
    const title = found && !query.players ? found.title : desk.world.name; // a trip's title may name a secret place
    const name = path === "party.toml" ? path : fileName(title, path, query);
    return download(name, path, { body: trip, query: { ...query, ...shown } });
  };
  offer(files, "For the players: leave out secret places", command, save, found?.giveaways ?? reachGiveaways);
}

export function offerGame(name, mapName) {
  const files = [
    ["picture", "Picture of the game so far"],
    ["journal.md", "The journal, as Markdown"],
  ];
  offer(files, "For the players: only what they have seen", null, (path, query) =>
    // The GM's name for a game may give a secret away.
    download(fileName(query.players ? mapName : name, path, query), `games/${encodeURIComponent(name)}/${path}`, {
      query,
    }),
  );
}
