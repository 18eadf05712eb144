// Dragging a counter: to give it its order, or to put it where it really stands.

import { fill, svg } from "./dom.js";
import { follow, tape } from "./tape.js";

const ORDERING = ["unit", "next_order", "order", "destination", "target"];

export function allowDragging(table, game) {
  const layer = svg("g");
  table.over.append(layer);

  function purposeOf(unit) {
    if (!unit || !game.view || game.past || game.isBusy) return null;
    const { prompt, real_dice } = game.view;
    const isOpen = prompt.unit
      ? prompt.unit === unit && !prompt.choice.endsWith("_order")
      : prompt.options?.some(({ action, why }) => action === unit && !why);
    if (isOpen && ORDERING.includes(prompt.choice) && !game.isCorrecting) return "drag";
    return real_dice && prompt.may_correct ? "correct" : null;
  }

  function drop(event, unit, purpose) {
    const at = table.camera.toTable(event);
    const place = { unit, at, storey: table.storeyAt(at) };
    if (purpose === "correct") return game.send("correct", place);
    const onto = document
      .elementsFromPoint(event.clientX, event.clientY)
      .map((element) => element.closest("[data-unit]")?.dataset.unit)
      .find(Boolean);
    if (onto !== unit) game.send("drag", { ...place, onto });
  }

  table.camera.yields = (event) => {
    const unit = event.target.closest("[data-unit]")?.dataset.unit;
    const purpose = purposeOf(unit);
    if (!purpose) return false;
    const from = table.countersOf(unit).at(-1).at;
    const r = Math.max(1, game.view.units.find(({ id }) => id === unit).radius);
    const onMove = (moved) => {
      if (!table.camera.wasDragged) return;
      const to = table.camera.toTable(moved);
      const circle = svg("circle", { class: "footprint", cx: to[0], cy: -to[1], r });
      fill(layer, circle, tape(from, to, table.camera.scale));
    };
    follow(event, onMove, (lifted) => {
      fill(layer);
      if (lifted && table.camera.wasDragged) drop(lifted, unit, purpose);
    });
    return true;
  };
}
