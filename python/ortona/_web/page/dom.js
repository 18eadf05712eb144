// Making elements. Strings always go in as text.

const SVG = "http://www.w3.org/2000/svg";

export const SIDES = ["blue", "red"];

export const byId = (id) => document.getElementById(id);

export const percent = (chance) => `${Math.round(100 * chance)}%`;

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

const isShown = (value) => value !== undefined && value !== null && value !== false;

function filled(element, properties, children) {
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isShown(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(2).filter(isShown));
  return element;
}

export function html(tag, properties = {}, ...children) {
  return filled(document.createElement(tag), properties, children);
}

export function svg(tag, properties = {}, ...children) {
  return filled(document.createElementNS(SVG, tag), properties, children);
}

// For the renderer's own SVG, in which it has escaped every name.
export function drawn(element, markup) {
  element.innerHTML = markup;
  return element;
}

export function isTyping(event) {
  const isField = event.target.matches?.("input, select, textarea");
  return isField || event.ctrlKey || event.metaKey || event.altKey;
}
