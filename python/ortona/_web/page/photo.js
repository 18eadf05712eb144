// Squaring up a photograph of a real table by its four corners.

import { byId, fill, html } from "./dom.js";
import { follow } from "./tape.js";

const MOST_MEGABYTES = 40;
const MOST_PIXELS_ACROSS = 2000;
const PIXELS_PER_INCH = 14;
// As shares of the photograph, from its top left.
const CORNERS = { NW: [0.2, 0.15], NE: [0.8, 0.15], SE: [0.92, 0.85], SW: [0.08, 0.85] };

const dialog = byId("squaring");
const source = dialog.querySelector("canvas");

// The projection that takes the unit square's corners, clockwise from the top left, to four others.
function projectionOnto([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [sumX, sumY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (sumX * (y3 - y2) - (x3 - x2) * sumY) / determinant;
  const h = ((x1 - x2) * sumY - sumX * (y1 - y2)) / determinant;
  return (u, v) => {
    const w = g * u + h * v + 1;
    return [
      ((x1 - x0 + g * x1) * u + (x3 - x0 + h * x3) * v + x0) / w,
      ((y1 - y0 + g * y1) * u + (y3 - y0 + h * y3) * v + y0) / w,
    ];
  };
}

function isConvex(corners) {
  const bends = corners.map(([x, y], index) => {
    const [[nextX, nextY], [lastX, lastY]] = [corners[(index + 1) % 4], corners[(index + 3) % 4]];
    return (nextX - x) * (lastY - y) - (nextY - y) * (lastX - x);
  });
  return bends.every((bend) => bend > 0);
}

function squared(corners, size) {
  const [width, height] = size.map((inches) => Math.round(inches * PIXELS_PER_INCH));
  const pixelsOf = (image) => new Uint32Array(image.data.buffer);
  const from = pixelsOf(source.getContext("2d").getImageData(0, 0, source.width, source.height));
  const image = new ImageData(width, height);
  const to = pixelsOf(image);
  const project = projectionOnto(corners);
  for (let pixel = 0; pixel < to.length; pixel++) {
    const [x, y] = project((pixel % width) / width, Math.floor(pixel / width) / height);
    to[pixel] =
      from[Math.floor(y * (source.height - 1)) * source.width + Math.floor(x * (source.width - 1))];
  }
  const canvas = html("canvas", { width, height });
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas.toDataURL("image/jpeg", 0.8);
}

function mark(name, corners) {
  const element = html("button", { type: "button", "aria-label": `The ${name} corner` }, name);
  const put = (at) => {
    corners[name] = at.map((share) => Math.min(1, Math.max(0, share)));
    [element.style.left, element.style.top] = corners[name].map((share) => `${100 * share}%`);
  };
  const drag = ({ clientX, clientY }) => {
    const { left, top, width, height } = source.getBoundingClientRect();
    put([(clientX - left) / width, (clientY - top) / height]);
  };
  element.addEventListener("pointerdown", (event) => follow(event, drag, () => {}));
  put(corners[name]);
  return element;
}

// Resolves to the address of a JPEG in the table's proportions, or to null if it is cancelled.
export async function squareUp(file, size) {
  if (file.size > MOST_MEGABYTES << 20) {
    throw new Error(`${file.name}: it is larger than the limit of ${MOST_MEGABYTES} MB`);
  }
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name}: the browser cannot read this picture. Save it as a JPEG`);
  });
  const scale = Math.min(1, MOST_PIXELS_ACROSS / Math.max(bitmap.width, bitmap.height));
  [source.width, source.height] = [bitmap.width * scale, bitmap.height * scale];
  source.getContext("2d").drawImage(bitmap, 0, 0, source.width, source.height);
  const corners = { ...CORNERS };
  const fault = html("p", { class: "why" });
  fill(
    byId("corners"),
    source,
    Object.keys(corners).map((name) => mark(name, corners)),
  );
  dialog.querySelector("form").before(fault);
  dialog.querySelector("form").onsubmit = (event) => {
    if (!event.submitter.value || isConvex(Object.values(corners))) return;
    event.preventDefault();
    fill(fault, "The marks must go clockwise round the table: NW, NE, SE, SW.");
  };
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  fault.remove();
  return dialog.returnValue ? squared(Object.values(corners), size) : null;
}
