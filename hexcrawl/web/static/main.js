// Start the page. Its address holds the map, the mode and the game, so a reload comes back to them.

import { ask } from "./api.js";
import { Desk } from "./desk.js";
import { byId, complain } from "./dom.js";
import { MapView } from "./map/view.js";
import { MapChooser } from "./maps.js";
import { Planner } from "./plan/planner.js";
import { Settings } from "./settings.js";

async function start() {
  const shelf = await ask("maps");
  const desk = new Desk(shelf.party);
  const view = new MapView(byId("map"));
  const maps = new MapChooser(desk, view, shelf);
  new Settings(desk);
  const planner = new Planner(desk, view);
  await maps.open(shelf.first);
  planner.enter();
}

start().catch(complain);
