// Shows the renderer's pieces, one storey at a time.

import { Camera } from "./camera.js";
import { drawn, fill, html, isTyping, svg } from "./dom.js";

export const holds = ([x, y, width, depth], [east, north]) =>
  east >= x && east <= x + width && north >= y && north <= y + depth;

export class Table {
  storey = 1;
  onStorey = () => {};
  // Layers for the page's own marks, below the counters and above them.
  under = svg("g");
  over = svg("g", { class: "over" });
  #ground = svg("g");
  #counters = svg("g");
  #storeys = html("div", { class: "storeys", role: "group", "aria-label": "Storey in view" });
  #mounted = new Map();
  #buildings = [];
  #top = 0;

  constructor(container) {
    const layers = [this.#ground, this.under, this.#counters, this.over];
    this.element = svg("svg", { class: "table", role: "img", "aria-label": "The table" }, layers);
    this.camera = new Camera(this.element);
    const tool = (sign, title, onclick) =>
      html("button", { type: "button", title, "aria-label": title, onclick }, sign);
    const zooms = html(
      "div",
      { class: "zooms" },
      tool("+", "Zoom in (+)", () => this.camera.zoom(1.5)),
      tool("−", "Zoom out (−)", () => this.camera.zoom(1 / 1.5)),
      tool("▣", "Whole table (0)", () => this.camera.fit()),
    );
    container.prepend(this.element, html("div", { class: "tools" }, this.#storeys, zooms));
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  show(setting, pieces) {
    this.camera.frame(setting.size);
    this.#buildings = setting.buildings;
    if (this.#top !== setting.storeys) this.#offerStoreys(setting.storeys);
    const before = this.#mounted;
    this.#mounted = new Map(pieces.map((it) => [it.key, this.#mount(it, before.get(it.key))]));
    for (const [key, { element }] of before) {
      if (!this.#mounted.has(key)) element.remove();
    }
    // Elements that stay where they are can slide to their new places.
    const last = new Map();
    for (const { piece, element } of this.#mounted.values()) {
      const layer = /^(ground|plan|marks|foot)/.test(piece.key) ? this.#ground : this.#counters;
      const previous = last.get(layer);
      if (!element.parentNode) previous ? previous.after(element) : layer.prepend(element);
      last.set(layer, element);
    }
    this.showStorey(this.storey);
  }

  showStorey(storey) {
    const was = this.storey;
    this.storey = Math.min(Math.max(storey, 1), this.#top);
    for (const { piece, element } of this.#mounted.values()) {
      const isHidden = piece.storeys && !piece.storeys.includes(this.storey);
      element.style.display = isHidden ? "none" : "";
    }
    for (const button of this.#storeys.querySelectorAll("button")) {
      button.setAttribute("aria-pressed", Number(button.value) === this.storey);
    }
    if (was !== this.storey) this.onStorey();
  }

  // The arrows for what has just happened.
  get traces() {
    return this.#mounted.get("traces")?.element;
  }

  // Those of the building at a point, if there is one.
  storeysAt(at) {
    return this.#buildings.find(({ rect }) => holds(rect, at))?.storeys;
  }

  // The one that is in view there.
  storeyAt(at) {
    return this.storeysAt(at) && Math.min(this.storeysAt(at), this.storey);
  }

  // The pieces in view that stand for a unit, its own counter last.
  countersOf(unit) {
    return [...this.#mounted.values()]
      .filter(({ piece, element }) => piece.unit === unit && element.style.display !== "none")
      .map(({ piece }) => piece);
  }

  #mount(piece, old) {
    const element =
      old?.element ?? svg("g", { "data-unit": piece.unit, class: piece.at && "slides" });
    if (old?.piece.svg !== piece.svg) drawn(element, piece.svg);
    if (piece.at) {
      const [x, y] = piece.at;
      element.style.transform = `translate(${x}px, ${-y}px) scale(${piece.scale})`;
    }
    if (piece.leads_to && !old) {
      element.classList.add("leads");
      element.addEventListener("click", (event) => {
        event.stopPropagation();
        this.showStorey(piece.leads_to);
      });
    }
    return { piece, element };
  }

  #offerStoreys(top) {
    this.#top = top;
    const button = (_, index) => {
      const value = top - index;
      const title = `Storey ${value} ([ and ])`;
      const onclick = () => this.showStorey(value);
      return html("button", { type: "button", value, title, onclick }, String(value));
    };
    fill(this.#storeys, html("span", {}, "Storey"), Array.from({ length: top }, button));
    this.#storeys.hidden = top === 1;
  }

  #onKey(event) {
    if (isTyping(event) || !this.element.checkVisibility()) return;
    const keys = {
      "+": () => this.camera.zoom(1.5),
      "=": () => this.camera.zoom(1.5),
      "-": () => this.camera.zoom(1 / 1.5),
      0: () => this.camera.fit(),
      "[": () => this.showStorey(this.storey - 1),
      "]": () => this.showStorey(this.storey + 1),
    };
    keys[event.key]?.();
  }
}
