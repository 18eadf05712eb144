// Pan and zoom, by mouse, touch and calls.

const MARGIN = 2.4;
const CLOSEST = 10;
const DRAG_PIXELS = 6;

export class Camera {
  #element;
  #size = [72, 48];
  #box = null;
  #pointers = new Map();
  #travelled = 0;

  constructor(element) {
    this.#element = element;
    element.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    element.addEventListener("pointerdown", (event) => {
      if (this.#pointers.size === 0) this.#travelled = 0;
      this.#pointers.set(event.pointerId, event);
    });
    addEventListener("pointermove", (event) => this.#onMove(event));
    for (const kind of ["pointerup", "pointercancel"]) {
      addEventListener(kind, (event) => this.#pointers.delete(event.pointerId));
    }
  }

  // Whether the last press moved the table, and so was no click.
  get wasDragged() {
    return this.#travelled > DRAG_PIXELS;
  }

  frame(size) {
    if (this.#box && String(size) === String(this.#size)) return;
    this.#size = size;
    this.fit();
  }

  fit() {
    const [width, depth] = this.#size;
    this.#look(width / 2, -depth / 2, width + 2 * MARGIN);
  }

  zoom(factor, about = this.#box) {
    const { x, y, width } = this.#box;
    const wanted = Math.min(Math.max(width / factor, CLOSEST), this.#size[0] + 2 * MARGIN);
    const share = wanted / width;
    this.#look(about.x + (x - about.x) * share, about.y + (y - about.y) * share, wanted);
  }

  // Pans to a point of the table, unless it is well in view.
  reveal([east, north]) {
    const bounds = this.#element.getBoundingClientRect();
    const { x, y } = this.toScreen([east, north]);
    const gap = Math.min(x - bounds.left, bounds.right - x, y - bounds.top, bounds.bottom - y);
    if (gap < 20) this.#look(east, -north, this.#box.width);
  }

  toTable(event) {
    const { x, y } = this.#inSvg(event);
    return [x, -y];
  }

  toScreen([east, north]) {
    return new DOMPoint(east, -north).matrixTransform(this.#element.getScreenCTM());
  }

  #inSvg({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.#element.getScreenCTM().inverse());
  }

  #look(x, y, width) {
    const [across, deep] = this.#size.map((side) => side + 2 * MARGIN);
    const height = (width * deep) / across;
    const within = (value, centre, slack) =>
      Math.min(Math.max(value, centre - slack), centre + slack);
    this.#box = {
      x: within(x, across / 2 - MARGIN, (across - width) * 0.55),
      y: within(y, MARGIN - deep / 2, (deep - height) * 0.55),
      width,
    };
    const corner = `${this.#box.x - width / 2} ${this.#box.y - height / 2}`;
    this.#element.setAttribute("viewBox", `${corner} ${width} ${height}`);
  }

  #onWheel(event) {
    event.preventDefault();
    this.zoom(Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) / 400), this.#inSvg(event));
  }

  #onMove(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    const gap = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    this.#travelled += gap(event, last);
    this.#pointers.set(event.pointerId, event);
    if (!this.wasDragged) return;
    const other = [...this.#pointers.values()].find((each) => each !== event);
    if (other) {
      this.zoom(gap(event, other) / Math.max(1, gap(last, other)), this.#inSvg(other));
      return;
    }
    const [from, to] = [this.#inSvg(last), this.#inSvg(event)];
    this.#look(this.#box.x + from.x - to.x, this.#box.y + from.y - to.y, this.#box.width);
  }
}
