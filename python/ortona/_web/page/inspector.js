// The form for the thing that is chosen on a table that is being drawn.

import { button, FACINGS, html, offer, SIDES, spaced } from "./dom.js";
import { AREAS, boundsOf, LINES, moved, outlineOf, resized, turned, WAYS } from "./things.js";

const STYLES = ["house", "terrace", "block", "hall", "barn", "bunker"];
const ORDERS = ["", "fire", "advance", "run", "ambush", "rally", "down"];

export const turnOf = ({ thing, kind }) => turned(thing, kind, kind === "terrain" ? 15 : 90);

// `unit` is the record of a unit that is chosen.
export function inspectorOf(editor, subject, unit) {
  const { kind, thing, index } = subject;
  const put = (changed) => editor.put(subject, changed);
  const set = (key) => (value) => put({ ...thing, [key]: value === "" ? undefined : value });
  const control = (label, element, take) => {
    element.addEventListener("change", () =>
      take(element.type === "number" && element.value ? element.valueAsNumber : element.value),
    );
    element.setAttribute("aria-label", label);
    return html("label", {}, label, element);
  };
  const text = (label, key) =>
    control(label, html("input", { value: thing[key], maxlength: 60 }), set(key));
  const number = (label, value, take, more = {}) =>
    control(label, html("input", { type: "number", step: "any", value, ...more }), take);
  const count = (label, key, usual, more) =>
    number(label, thing[key] ?? usual, set(key), { step: 1, ...more });
  const pick = (label, key, names, usual) => {
    const pairs = names.map((name) => [name, spaced(name || "none")]);
    return control(label, offer(html("select"), pairs, thing[key] ?? usual), set(key));
  };
  const bounds = boundsOf(outlineOf(thing)).map((part) => Number(part.toFixed(2)));
  const measure = (label, axis) =>
    number(label, bounds[axis], (value) => put(resized(thing, bounds.with(axis, Number(value)))));

  const fields = {
    buildings: () => [
      text("Name", "name"),
      count("Storeys", "storeys", 1, { min: 1 }),
      !thing.rooms && [
        pick("Style", "style", STYLES, "house"),
        pick("Door", "door", WAYS, "south"),
      ],
      pick(
        "Material",
        "material",
        ["stone", "timber", "concrete"],
        thing.style === "bunker" ? "concrete" : "stone",
      ),
    ],
    terrain: () => [
      pick("Type", "type", LINES.includes(thing.type) ? LINES : AREAS),
      ["road", "bridge"].includes(thing.type) && number("Across", thing.width ?? 4, set("width")),
    ],
    objectives: () => [text("Name", "name")],
    zones: () => [pick("Own edge", "edge", WAYS)],
    units: () => [
      count("Figures", "figures", unit?.starting_figures, { min: 1, max: unit?.starting_figures }),
      count("Pins", "pins", 0, { min: 0 }),
      pick("Order", "order", ORDERS, ""),
      unit?.facing && pick("Facing", "facing", FACINGS, unit.facing),
      thing.storey && count("Storey", "storey", 1, { min: 1 }),
    ],
  };
  const title = {
    buildings: "Building",
    terrain: thing.type && spaced(thing.type),
    objectives: "Objective",
    zones: `${spaced(SIDES[index] ?? "")}'s zone`,
    units: unit?.name ?? thing.name,
  };
  const isOneOfMany = kind !== "zones" && kind !== "units";
  return [
    html(
      "div",
      { class: "row" },
      html("h3", { class: "words" }, title[kind]),
      !thing.at && button("Turn", () => put(turnOf(subject)), { title: "Turn (R)" }),
      isOneOfMany &&
        button("Copy", () => editor.add(kind, { ...moved(thing, [2, -2]), name: undefined })),
      kind !== "zones" &&
        button("Remove", () => editor.remove(subject), { title: "Remove (Delete)" }),
      button("✓", () => editor.choose(null), { "aria-label": "Done", title: "Done" }),
    ),
    html("div", { class: "fields" }, fields[kind]()),
    html(
      "div",
      { class: "fields four" },
      ["East", "North", ...(thing.at ? [] : ["Width", "Depth"])].map(measure),
    ),
  ];
}
