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
  element.replaceChildren(...children.flat(4).filter(isShown));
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

export const button = (label, onclick, more = {}) =>
  html("button", { type: "button", onclick, ...more }, label);

// Fills a select from pairs of a value and a label. Its choice stays, if that is among them.
export function offer(select, pairs, chosen = select.value) {
  fill(
    select,
    pairs.map(([value, label]) => html("option", { value }, label)),
  );
  if (pairs.some(([value]) => String(value) === String(chosen))) select.value = chosen;
  return select;
}

// Unless the player is typing in it.
export function showValue(field, value) {
  if (!field.matches("input:focus")) field.value = value;
}

export const fieldsOf = (form) => (name) => form.elements.namedItem(name);

export const spaced = (name) => capital(name.replaceAll("_", " "));

export const FACINGS = "north north_east east south_east south south_west west north_west".split(
  " ",
);

// Each of the buttons shows the element that its value names.
export function tabbed(element, onSelect = () => {}) {
  const tabs = [...element.children];
  const select = (name) => {
    for (const tab of tabs) {
      tab.setAttribute("aria-pressed", tab.value === name);
      byId(tab.value)?.toggleAttribute("hidden", tab.value !== name);
    }
    onSelect(name);
  };
  for (const tab of tabs) tab.addEventListener("click", () => select(tab.value));
  return select;
}
