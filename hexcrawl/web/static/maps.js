// Choose a map, or open a file by the button or by dropping it on the page.

import { ask } from "./api.js";
import { openDialog } from "./dialog.js";
import { byId, complain, field, fill, h, select, toast } from "./dom.js";
import { World } from "./map/world.js";

export class MapChooser {
  #wanted = null;

  constructor(desk, view, shelf) {
    Object.assign(this, { desk, view, shelf });
    byId("maps").onchange = (event) => this.open(event.target.value).catch(complain);
    byId("open").onclick = () => byId("map-file").click();
    byId("map-file").onchange = ({ target }) => {
      this.#take(target.files[0]);
      target.value = "";
    };
    this.#watchDrops();
  }

  async open(id) {
    this.#wanted = id;
    const [data, shelf] = await Promise.all([ask(`maps/${encodeURIComponent(id)}`), ask("maps")]);
    if (this.#wanted !== id) return;
    const world = new World(data);
    await this.desk.open(world, () => this.view.open(world));
    document.title = `${world.name} · hexcrawl`;
    fill(
      byId("maps"),
      shelf.maps.map((it) => h("option", { value: it.id, selected: it.id === id }, it.name)),
    );
    const names = new Set(world.places.map((place) => place.name));
    byId("places").replaceChildren();
    for (const name of [...names].sort()) byId("places").append(h("option", { value: name }));
  }

  #watchDrops() {
    const hasFile = (event) => event.dataTransfer.types.includes("Files");
    addEventListener("dragover", (event) => {
      if (!hasFile(event)) return;
      event.preventDefault();
      byId("drop").hidden = false;
    });
    addEventListener("dragleave", (event) => (byId("drop").hidden ||= !event.relatedTarget));
    addEventListener("drop", (event) => {
      if (!hasFile(event)) return;
      event.preventDefault();
      byId("drop").hidden = true;
      this.#take(event.dataTransfer.files[0]);
    });
  }

  async #take(file) {
    if (!file) return;
    if (file.size > this.shelf.upload_bytes) {
      const limit = `${this.shelf.upload_bytes / 2 ** 20} MB`;
      return toast(
        `${file.name} is over the page's limit of ${limit}. Name it after hexcrawl serve instead.`,
        { bad: true },
      );
    }
    toast(`Reading ${file.name}…`);
    try {
      await this.#upload(file, {});
      if (this.desk.world.remarks.length) this.#askHowToRead(file, { remarks: this.desk.world.remarks });
    } catch (error) {
      this.#askHowToRead(file, { problem: error.message });
    }
    toast(null);
  }

  async #upload(file, { terrain_as = "", ...options }) {
    const readings = terrain_as.split("\n").filter((line) => line.trim());
    const { id } = await ask("maps", {
      body: file,
      query: { name: file.name, terrain_as: readings, ...options },
    });
    await this.open(id);
  }

  #askHowToRead(file, { remarks = [], problem }) {
    const choice = (name, values) => select([["", "as in the file"], ...values], "", () => {}, { name });
    const options = h(
      "div",
      { class: "fields" },
      field("Hex size", h("input", { name: "hex_size", placeholder: "such as 6 mi or 10 km" }), {
        class: "field wide",
      }),
      field("Orientation", choice("orientation", ["flat", "pointy"])),
      field("Shifted columns or rows", choice("shifted", ["even", "odd"])),
      field(
        "Terrain as, one to a line",
        h("textarea", { name: "terrain_as", placeholder: "Sludge Forest=marsh" }),
        {
          class: "field wide",
        },
      ),
    );
    openDialog(
      problem ? "That map could not be read" : `How ${file.name} was read`,
      [
        h(
          "ul",
          {},
          remarks.map((remark) => h("li", {}, remark)),
        ),
        options,
      ],
      { "Read it again": (typed) => this.#upload(file, typed) },
      { cancel: problem ? "Cancel" : "Keep it so", problem },
    );
  }
}
