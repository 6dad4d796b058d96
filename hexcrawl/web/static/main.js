// Start the page. Its address holds the map, the mode and the game, so that a reload comes back to them.

import { ask } from "./api.js";
import { Desk } from "./desk.js";
import { byId, complain } from "./dom.js";
import { MapView } from "./map/view.js";
import { MapChooser } from "./maps.js";
import { Planner } from "./plan/planner.js";
import { Table } from "./play/table.js";
import { Settings } from "./settings.js";

async function start() {
  const address = new URLSearchParams(location.hash.slice(1));
  const shelf = await ask("maps");
  const desk = new Desk(shelf.party);
  const view = new MapView(byId("map"), { covered: 46 });
  const maps = new MapChooser(desk, view, shelf);
  const modes = { plan: new Planner(desk, view), play: new Table(desk, view, writeAddress) };
  const { dataset } = document.body;
  new Settings(desk);

  function writeAddress() {
    const { name } = modes.play;
    history.replaceState(
      null,
      "",
      `#${new URLSearchParams({ map: desk.world.id, mode: dataset.mode, ...(name && { game: name }) })}`,
    );
  }

  function switchTo(mode) {
    modes[dataset.mode].leave();
    dataset.mode = mode;
    for (const name of Object.keys(modes)) byId(`to-${name}`).ariaPressed = name === mode;
    modes[mode].enter();
    writeAddress();
  }

  const isOffered = shelf.maps.some((map) => map.id === address.get("map"));
  await maps.open(isOffered ? address.get("map") : shelf.first);
  desk.on("map", writeAddress);
  modes.play.name = address.get("game");
  switchTo(address.get("mode") === "play" ? "play" : "plan");
  for (const mode of Object.keys(modes))
    byId(`to-${mode}`).onclick = () => mode !== dataset.mode && switchTo(mode);
  byId("skip-to-map").onclick = () => view.canvas.focus();
  byId("skip-to-results").onclick = () => byId("results").focus();
  byId("download").onclick = () => modes[dataset.mode].download();
}

start().catch(complain);
