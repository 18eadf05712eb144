// The outlines and handles by which things on the table are dragged, turned and resized.

import { capital, fill, svg } from "./dom.js";
import { caption, follow, tape } from "./tape.js";
import {
  boundsOf,
  centreOf,
  cornersOf,
  LINES,
  moved,
  outlineOf,
  resized,
  snap,
  stepOf,
  turned,
} from "./things.js";

const HANDLE_PIXELS = matchMedia("(pointer: coarse)").matches ? 11 : 7;

export class Handles {
  isMeasuring = false;
  #table;
  #editor;
  #outlines = svg("g", { class: "outlines" });
  #live = svg("g");
  #wasGripped = false;
  #grips = new Map(); // For each element, what it belongs to and what a drag makes of that.

  // `editor` has `things()`, `chosen`, `mistakes`, `choose(subject)` and `put(subject, thing)`.
  // A subject is the `kind` and `index` of a thing.
  constructor(table, editor) {
    this.#table = table;
    this.#editor = editor;
    table.element.append(this.#outlines);
    table.over.append(this.#live);
    table.camera.onScale = () => this.show();
    table.camera.yields = (event) => this.#onPress(event);
    table.element.addEventListener("click", ({ target }) => {
      if (target.closest(".outlines") || table.camera.wasDragged || this.#wasGripped) return;
      editor.choose(null);
    });
  }

  show() {
    const { chosen, mistakes } = this.#editor;
    const isIt = (subject) => (other) =>
      other?.kind === subject.kind && other.index === subject.index;
    this.#grips.clear();
    const [outlines, above] = [[], []];
    for (const subject of this.#editor.things()) {
      const mistake = mistakes.find(isIt(subject));
      const marks = [isIt(subject)(chosen) && "chosen", mistake && "mistaken"].filter(Boolean);
      const shift = (from, to) =>
        moved(subject.thing, snap([to[0] - from[0], to[1] - from[1]], stepOf(subject.kind)));
      const outline = this.#gripped(outlineElement(subject, marks.join(" ")), subject, shift);
      outlines.push(outline);
      if (marks.includes("chosen")) above.push(...this.#handlesOf(subject));
      if (!mistake) continue;
      const { scale, isCramped } = this.#table.camera;
      const words = isCramped ? "!" : capital(mistake.words);
      above.unshift(caption(centreOf(subject.thing), words, scale, "mistake"));
    }
    fill(this.#outlines, outlines, above);
  }

  #gripped(element, subject, drag) {
    this.#grips.set(element, { subject, drag });
    return element;
  }

  #handlesOf(subject) {
    const { thing, kind } = subject;
    if (thing.at) return [];
    const size = HANDLE_PIXELS / this.#table.camera.scale;
    const handle = (name, [cx, north], drag) => {
      const r = name === "add" ? 0.7 * size : size;
      return this.#gripped(
        svg("circle", { class: `handle ${name}`, cx, cy: -north, r }),
        subject,
        drag,
      );
    };
    const step = stepOf(kind);
    const bounds = boundsOf(outlineOf(thing));
    const corners = cornersOf(bounds);
    const stretch = (index) => (from, to) => {
      const corner = snap(
        corners[index].map((part, axis) => part + to[axis] - from[axis]),
        step,
      );
      const [x, y, width, depth] = boundsOf([corners[(index + 2) % 4], corner]);
      return resized(thing, [x, y, Math.max(width, step), Math.max(depth, step)]);
    };
    const centre = centreOf(thing);
    const bearing = ([x, y]) => (180 * Math.atan2(x - centre[0], y - centre[1])) / Math.PI;
    const turn = handle("turn", [centre[0], corners[2][1] + 4 * size], (_, to) =>
      turned(thing, kind, bearing(to)),
    );
    if (thing.rect)
      return [...corners.map((at, index) => handle("size", at, stretch(index))), turn];

    const { points } = thing;
    const bend = (index, removed) => (_, to) => ({
      ...thing,
      points: points.toSpliced(index, removed, snap(to, step)),
    });
    const isLine = LINES.includes(thing.type);
    const middle = (point, index) =>
      point.map((part, axis) => (part + points[(index + 1) % points.length][axis]) / 2);
    const middles = points.slice(0, isLine ? -1 : undefined).map(middle);
    return [
      ...middles.map((at, index) => handle("add", at, bend(index + 1, 0))),
      ...points.map((at, index) => handle("point", at, bend(index, 1))),
      ...(isLine
        ? []
        : [handle("size", [corners[1][0] + 2 * size, corners[1][1] - 2 * size], stretch(1))]),
      turn,
    ];
  }

  #onPress(event) {
    const { camera } = this.#table;
    const from = camera.toTable(event);
    const grip = this.#grips.get(event.target);
    this.#wasGripped = Boolean(grip);
    fill(this.#live);
    if (this.isMeasuring) {
      follow(
        event,
        (now) => fill(this.#live, tape(from, camera.toTable(now), camera.scale)),
        () => {},
      );
      return true;
    }
    if (!grip) return false;
    const { subject, drag } = grip;
    const onMove = (now) => {
      if (!camera.wasDragged) return;
      const at = camera.toTable(now);
      const thing = drag(from, at);
      fill(
        this.#live,
        outlineElement({ ...subject, thing }, "chosen"),
        caption(at, measured(thing), camera.scale),
      );
    };
    follow(event, onMove, (lifted) => {
      fill(this.#live);
      if (lifted && camera.wasDragged)
        this.#editor.put(subject, drag(from, camera.toTable(lifted)));
      else this.#editor.choose(subject);
    });
    return true;
  }
}

function outlineElement({ kind, index, thing }, marks) {
  const isLine = LINES.includes(thing.type);
  const common = {
    class: `outline ${kind} ${isLine ? "line" : ""} ${marks}`,
    "data-thing": `${kind} ${index}`,
  };
  if (thing.at)
    return svg("circle", {
      ...common,
      cx: thing.at[0],
      cy: -thing.at[1],
      r: kind === "units" ? 1.4 : 2,
    });
  const points = outlineOf(thing)
    .map(([x, y]) => `${x},${-y}`)
    .join(" ");
  return svg(isLine && thing.points ? "polyline" : "polygon", { ...common, points });
}

function measured(thing) {
  const [x, y, width, depth] = boundsOf(outlineOf(thing)).map((part) => Number(part.toFixed(1)));
  return thing.at ? `(${x}, ${y})` : `${width}" × ${depth}" at (${x}, ${y})`;
}
