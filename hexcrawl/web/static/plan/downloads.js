// Download the trip as a picture, a handout or an itinerary.

import { download } from "../api.js";
import { openDialog } from "../dialog.js";
import { commandLine, field, h, select } from "../dom.js";
import { tick } from "../settings.js";

/** Open the dialog. `found` is the route on the page, or null for the bare map. */
export function offerDownloads(desk, found) {
  const trip = found ? desk.trip : { ...desk.trip, start: "", goal: "" };
  const choice = (name, choices) => select(choices, null, () => {}, { name });
  const files = [
    found && ["handout", "Handout: map, itinerary and odds on one page"],
    ["picture", found ? "Picture of the route" : "Picture of the map"],
    found && ["itinerary.md", "Itinerary, as Markdown"],
    trip.party && ["party.toml", "Party file, for the command line"],
  ];
  const content = h(
    "div",
    { class: "fields" },
    field("What", choice("file", files.filter(Boolean)), { class: "field wide" }),
    field("Format", choice("format", [["pdf", "PDF"], ["png", "PNG"], ["svg", "SVG"]])),
    field("Ink", choice("theme", ["colour", ["print", "black and white"]])),
    tick("For the players: leave out secret places", false, () => {}, { name: "players" }),
  );
  const save = ({ file, format, ...query }) => {
    const path = file.includes(".") ? file : `${file}.${format}`;
    // The trip's own title may name a secret place.
    const name = file === "party.toml" ? file : `${found && !query.players ? found.title : desk.world.name} ${path}`;
    return download(name, path, { body: trip, query });
  };
  const command = found && [h("small", {}, "The same trip on the command line:"), commandLine(found.commands.route)];
  openDialog("Download", [content, command], { Download: save });
}
