// Pan and zoom, by mouse, touch and calls. Its scale is in pixels to the inch.

const MARGIN = 2.4;
const CLOSEST = 60;
const DRAG_PIXELS = 6;
const READABLE = 8.5; // Below this, names are too small to read.
const TOUCHABLE = 12; // Below this, places are too close for a finger.
const GLIDE_MILLISECONDS = 280;

export class Camera {
  // Whether a press is another's to handle, as when it drags a counter.
  yields = () => false;
  onScale = () => {};
  #element;
  #size = [72, 48];
  #view = null;
  #isFitted = true;
  #pointers = new Map();
  #travelled = 0;
  #glide;

  constructor(element) {
    this.#element = element;
    element.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    element.addEventListener("pointerdown", (event) => {
      if (this.#pointers.size === 0) this.#travelled = 0;
      this.#pointers.set(event.pointerId, { event, isOthers: this.yields(event) });
    });
    addEventListener("pointermove", (event) => this.#onMove(event));
    for (const kind of ["pointerup", "pointercancel"]) {
      addEventListener(kind, (event) => this.#pointers.delete(event.pointerId));
    }
    new ResizeObserver(() => this.#look(this.#isFitted ? this.#whole : this.#view)).observe(
      element,
    );
  }

  // Whether the last press moved, and so was no click.
  get wasDragged() {
    return this.#travelled > DRAG_PIXELS;
  }

  get scale() {
    return this.#view?.scale ?? TOUCHABLE;
  }

  get centre() {
    return [this.#view.x, this.#view.y];
  }

  // Whether the whole table is too small to play on.
  get isCramped() {
    return this.#whole.scale < READABLE;
  }

  frame(size) {
    if (this.#view && String(size) === String(this.#size)) return;
    this.#size = size;
    this.fit();
  }

  fit() {
    this.#look(this.#whole);
  }

  zoom(factor, about = this.centre) {
    const { x, y, scale } = this.#view;
    const wanted = Math.max(Math.min(scale * factor, CLOSEST), this.#whole.scale);
    const towards = (from, to) => to + ((from - to) * scale) / wanted;
    this.#look({ x: towards(x, about[0]), y: towards(y, about[1]), scale: wanted });
  }

  // Closes in on some points, or shows the whole table for none. `isForFingers` keeps it close,
  // even if some are then out of view.
  focus(points, isForFingers = false) {
    if (points.length === 0) return this.#glideTo(this.#whole);
    const spans = [0, 1].map((axis) => points.map((point) => point[axis]));
    const [x, y] = spans.map((all) => (Math.min(...all) + Math.max(...all)) / 2);
    const [across, deep] = spans.map((all) => Math.max(...all) - Math.min(...all) + 5);
    const { width, height } = this.#element.getBoundingClientRect();
    const scale = Math.min(width / across, height / deep, 1.4 * TOUCHABLE);
    this.#glideTo({ x, y, scale: Math.max(scale, isForFingers ? TOUCHABLE : this.#whole.scale) });
  }

  // Pans to a point of the table, unless it is well in view.
  reveal([east, north]) {
    const bounds = this.#element.getBoundingClientRect();
    const { x, y } = this.toScreen([east, north]);
    const gap = Math.min(x - bounds.left, bounds.right - x, y - bounds.top, bounds.bottom - y);
    if (gap < 20) this.#look({ x: east, y: north, scale: this.scale });
  }

  toTable({ clientX, clientY }) {
    const inverse = this.#element.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(inverse);
    return [x, -y];
  }

  toScreen([east, north]) {
    return new DOMPoint(east, -north).matrixTransform(this.#element.getScreenCTM());
  }

  get #whole() {
    const { width, height } = this.#element.getBoundingClientRect();
    const [across, deep] = this.#size;
    const scale = Math.min(width / (across + 2 * MARGIN), height / (deep + 2 * MARGIN));
    return { x: across / 2, y: deep / 2, scale: scale || TOUCHABLE };
  }

  #glideTo(view) {
    if (!this.#element.closest(".animated")) return this.#look(view);
    const [from, start] = [this.#view, performance.now()];
    const step = () => {
      const share = Math.min(1, (performance.now() - start) / GLIDE_MILLISECONDS);
      const between = (key) => [key, from[key] + (view[key] - from[key]) * share * (2 - share)];
      this.#look(Object.fromEntries(["x", "y", "scale"].map(between)));
      if (share < 1) this.#glide = requestAnimationFrame(step);
    };
    step();
  }

  #look({ x, y, scale }) {
    cancelAnimationFrame(this.#glide);
    const bounds = this.#element.getBoundingClientRect();
    const [width, height] = [bounds.width / scale, bounds.height / scale];
    const within = (value, side, shown) => {
      const over = side + 2 * MARGIN - shown;
      // A little further, so that an edge can come out from under the buttons.
      const slack = over > 0.01 ? over / 2 + Math.min(over, 30 / scale) : 0;
      return Math.min(Math.max(value, side / 2 - slack), side / 2 + slack);
    };
    const was = this.#view?.scale;
    this.#view = { x: within(x, this.#size[0], width), y: within(y, this.#size[1], height), scale };
    this.#isFitted = scale <= this.#whole.scale + 0.001;
    const corner = `${this.#view.x - width / 2} ${-this.#view.y - height / 2}`;
    this.#element.setAttribute("viewBox", `${corner} ${width} ${height}`);
    this.#element.classList.toggle("far", scale < READABLE);
    if (scale !== was) this.onScale();
  }

  #onWheel(event) {
    event.preventDefault();
    this.zoom(Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) / 400), this.toTable(event));
  }

  #onMove(event) {
    const pointer = this.#pointers.get(event.pointerId);
    if (!pointer) return;
    const last = pointer.event;
    const gap = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    this.#travelled += gap(event, last);
    pointer.event = event;
    if (!this.wasDragged || pointer.isOthers) return;
    const other = [...this.#pointers.values()].find((each) => each !== pointer)?.event;
    if (other) {
      this.zoom(gap(event, other) / Math.max(1, gap(last, other)), this.toTable(other));
      return;
    }
    const [from, to] = [this.toTable(last), this.toTable(event)];
    const { x, y, scale } = this.#view;
    this.#look({ x: x + from[0] - to[0], y: y + from[1] - to[1], scale });
  }
}
