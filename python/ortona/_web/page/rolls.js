// Asking for real dice: what came of them, or each one as it fell.

import { button, capital, html, SIDES } from "./dom.js";
import { badge, die } from "./parts.js";

const pageRolls = (game) =>
  button("Roll for me", () => game.send("roll"), { class: "quiet", "data-key": "o" });

export function draw(game) {
  const pick = (name, side) =>
    button([badge(side), capital(name)], () => game.send("roll", { dice: [side + 1] }), {
      "data-key": name[0],
    });
  return html("div", { class: "options pairs" }, SIDES.map(pick));
}

function entry(properties, send) {
  const input = html("input", { autocomplete: "off", ...properties });
  const onsubmit = (event) => {
    event.preventDefault();
    send(input.value);
  };
  return html(
    "form",
    { class: "row", onsubmit },
    input,
    html("button", { type: "submit" }, "Enter"),
  );
}

function dice(game) {
  const { sides, count, notes } = game.view.prompt;
  const read = (text) => (text.match(sides < 10 ? /\d/g : /\d+/g) ?? []).map(Number);
  const send = (text) => game.send("roll", { dice: read(text) });
  const form = entry({ inputmode: "numeric", "aria-label": "The dice" }, send);
  const [input] = form.elements;
  const face = (_, index) =>
    button(die(index + 1, sides), () => {
      input.value += `${index + 1} `;
      if (read(input.value).length >= count) send(input.value);
    });
  return [
    notes.map((note) => html("p", {}, `${note}.`)),
    html("div", { class: "row faces" }, Array.from({ length: sides }, face)),
    form,
  ];
}

// The buttons for what can come of a stage, and a function that sends any other words.
function resultsOf(game, stage, is_further) {
  // Only those that the player has touched. The rest are as they usually fall.
  const details = {};
  const send = (words) => game.send("report", { words, details, is_further });
  const detail = ([name, values]) => {
    const choose = (value) => {
      const onchange = () => Object.assign(details, { [name]: value });
      const checked = value === values[0];
      return html(
        "label",
        {},
        html("input", { type: "radio", name, value, onchange, checked }),
        value,
      );
    };
    const sorted = values.toSorted((a, b) => a.localeCompare(b, "en", { numeric: true }));
    return html("fieldset", { class: "segments", "aria-label": name }, name, sorted.map(choose));
  };
  const answer = (label) => button(label, () => send(label), { "data-result": label });
  const elements = [
    stage.dice.map((line) => html("p", { class: "to-roll" }, line)),
    html("div", { class: "details" }, Object.entries(stage.details).map(detail)),
    html("div", { class: "results" }, stage.labels.map(answer)),
  ];
  return [elements, send];
}

// The shot that follows the usual answer, so that one entry does for both.
export function further(game) {
  const stage = game.view.prompt.further;
  if (!stage) return null;
  const title = html("h3", {}, `${stage.condition}: ${stage.title}.`);
  return html("div", { class: "further" }, title, resultsOf(game, stage, true)[0]);
}

function result(game) {
  const { stage, question } = game.view.prompt;
  const [elements, send] = resultsOf(game, stage, false);
  return [
    elements,
    further(game),
    html(
      "details",
      {},
      html("summary", {}, "Modifiers, and other ways to enter it"),
      stage.notes.map((note) => html("p", {}, `${note}.`)),
      entry({ "aria-label": "What came of it", placeholder: "3 hits, 2 dead" }, send),
      html("p", {}, question),
      dice(game),
    ),
  ];
}

export const roll = (game) => [(game.view.prompt.stage ? result : dice)(game), pageRolls(game)];
