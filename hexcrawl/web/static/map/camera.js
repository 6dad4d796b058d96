// Which part of the map is on the screen.

const LARGEST_HEX = 220;
const LARGEST_FITTED = 84;
const SETTLING_MS = 110;

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Camera {
  x = 0; // the point of the map at the middle of the screen
  y = 0;
  size = 30; // CSS pixels from one hex to the next
  width = 1;
  height = 1;
  ratio = 1;
  covered = 0; // pixels at the top that fitting leaves clear
  bounds = [0, 0, 1, 1];
  #zoomedAt = -Infinity;

  get zooming() {
    return performance.now() - this.#zoomedAt < SETTLING_MS;
  }

  get box() {
    return [...this.toMap(0, 0), ...this.toMap(this.width, this.height)];
  }

  /** The canvas's own pixels for a hex, and where the map's origin falls among them. */
  get device() {
    const [x, y] = this.toScreen(0, 0).map((at) => Math.round(at * this.ratio));
    return { scale: this.size * this.ratio, ratio: this.ratio, x, y };
  }

  toScreen(x, y) {
    return [(x - this.x) * this.size + this.width / 2, (y - this.y) * this.size + this.height / 2];
  }

  toMap(x, y) {
    return [(x - this.width / 2) / this.size + this.x, (y - this.height / 2) / this.size + this.y];
  }

  #sizeToFit([left, top, right, bottom]) {
    return (
      Math.min(this.width / (right - left), (this.height - this.covered) / (bottom - top), LARGEST_FITTED) *
      0.97
    );
  }

  /** Fill the screen with a box. The map's edge makes no difference if it is to be `centred`. */
  fit(box, centred) {
    this.size = this.#sizeToFit(box);
    const [wide, high] = [this.width / this.size, (this.height - this.covered) / this.size];
    // Near an edge, the view slides over the map and does not show the blank beyond it.
    const middle = (axis, span) => {
      const [least, most] = [this.bounds[axis] + span / 2, this.bounds[axis + 2] - span / 2];
      const wanted = (box[axis] + box[axis + 2]) / 2;
      if (centred) return wanted;
      return least < most ? clamp(wanted, least, most) : (least + most) / 2;
    };
    this.moveTo(middle(0, wide), middle(1, high) - this.covered / this.size / 2);
  }

  /** Bring a box into view, moving and shrinking no more than that takes. */
  reveal(box) {
    this.size = Math.min(this.size, this.#sizeToFit(box) / 0.97);
    const [halfWide, halfHigh] = [this.width / this.size / 2, this.height / this.size / 2];
    this.moveTo(
      clamp(this.x, box[2] - halfWide, box[0] + halfWide),
      clamp(this.y, box[3] - halfHigh, box[1] + halfHigh - this.covered / this.size),
    );
  }

  moveTo(x, y) {
    const [left, top, right, bottom] = this.bounds;
    this.x = clamp(x, left, right);
    this.y = clamp(y, top, bottom);
  }

  pan(right, down) {
    this.moveTo(this.x - right / this.size, this.y - down / this.size);
  }

  /** Zoom, keeping one point of the screen still. */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const still = this.toMap(x, y);
    this.size = clamp(this.size * factor, this.#sizeToFit(this.bounds) * 0.7, LARGEST_HEX);
    this.#zoomedAt = performance.now();
    const [nowX, nowY] = this.toScreen(...still);
    this.pan(x - nowX, y - nowY);
  }
}
