// Blue's winning chances through a game.

import { fill, svg } from "./dom.js";

const WIDTH = 1000;
const HEIGHT = 100;

// Returns a function that moves the cursor to a frame.
export function drawChart(element, frames, chances) {
  const x = (frame) => (WIDTH * frame) / Math.max(1, frames.length - 1);
  const curve = chances.map((chance, frame) => `${x(frame)},${HEIGHT * (1 - chance)}`).join(" ");
  const rule = (at, kind) => svg("line", { x1: at, x2: at, y1: 0, y2: HEIGHT, class: kind });
  const cursor = rule(0, "cursor");
  const turns = frames.flatMap((frame, index) =>
    frame.turn > (frames[index - 1]?.turn ?? 0) ? [rule(x(index), "grid")] : [],
  );
  element.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
  fill(
    element,
    svg("polygon", { class: "red", points: `0,0 ${curve} ${WIDTH},0` }),
    svg("polygon", { class: "blue", points: `0,${HEIGHT} ${curve} ${WIDTH},${HEIGHT}` }),
    svg("line", { x1: 0, x2: WIDTH, y1: HEIGHT / 2, y2: HEIGHT / 2, class: "grid" }),
    turns,
    svg("polyline", { class: "curve", points: curve }),
    cursor,
  );
  return (frame) => cursor.setAttribute("transform", `translate(${x(frame)})`);
}
