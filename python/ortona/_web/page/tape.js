// Following a drag over the table, and measuring it.

import { svg } from "./dom.js";

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

// Calls `onMove(event)` until that pointer lifts, and then `onEnd` with its event, or with nothing
// if the press was cancelled.
export function follow({ pointerId }, onMove, onEnd) {
  const ending = new AbortController();
  const listen = (kind, handle) =>
    addEventListener(kind, (event) => event.pointerId === pointerId && handle(event), ending);
  listen("pointermove", onMove);
  for (const kind of ["pointerup", "pointercancel"]) {
    listen(kind, (event) => {
      ending.abort();
      onEnd(kind === "pointerup" ? event : null);
    });
  }
}

// Words at a point of the table, of one size on the screen whatever the scale.
export function caption([x, y], words, scale, kind = "") {
  const transform = `translate(${x} ${-y}) scale(${1 / scale})`;
  return svg("text", { class: `caption ${kind}`, transform, y: -24 }, words);
}

export function tape(from, to, scale) {
  const ends = { x1: from[0], y1: -from[1], x2: to[0], y2: -to[1] };
  return [
    svg("line", { class: "tape", ...ends }),
    caption(to, `${distance(from, to).toFixed(1)}"`, scale),
  ];
}
