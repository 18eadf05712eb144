// The question at hand, and the buttons that answer it.

import { notify } from "./api.js";
import { byId, capital, drawn, fill, html, SIDES } from "./dom.js";
import { badge, die, logLine } from "./parts.js";

const KEYS = { fire: "f", advance: "a", run: "r", ambush: "m", rally: "l", down: "d" };
const ANSWER_KEYS = { yes: "y", no: "n" };
const MOST_PLACES_LISTED = 14;

const button = (label, onclick, more = {}) =>
  html("button", { type: "button", onclick, ...more }, label);

export function focusPrompt() {
  (byId("prompt").querySelector("input, .primary") ?? byId("prompt")).focus({
    preventScroll: true,
  });
}

export function showPrompt(game, picker) {
  const { view } = game;
  const { prompt } = view;
  const bodies = { choice, agent, draw, roll, over };
  const isTold = view.real_dice && view.latest.length > 0;
  const back = button("Take back", () => game.send("back"), {
    class: "quiet",
    title: "Take back the last choice (Backspace)",
    "data-key": "backspace",
  });
  const element = byId("prompt");
  element.className = SIDES[prompt.side] ?? "";
  Object.assign(element.dataset, {
    kind: prompt.kind,
    choice: prompt.choice ?? "",
    revision: view.revision,
  });
  fill(
    element,
    isTold && html("ol", { class: "log latest" }, view.latest.map(logLine)),
    html("h2", {}, prompt.side !== undefined && badge(prompt.side), prompt.question),
    bodies[prompt.kind](game, picker),
    view.can_go_back && back,
  );
  element.querySelector(".latest")?.scrollTo(0, 1e6);
}

function choice(game, picker) {
  const { prompt, units, standing } = game.view;
  const open = prompt.options.filter((option) => !option.why);
  const isPlace = ({ kind }) => kind === "spot" || kind === "opening";
  const places = open.filter((option) => isPlace(option));
  const indoors = places.filter((option) => option.storey);
  const listed = [places, indoors, []].find((some) => some.length <= MOST_PLACES_LISTED);

  const answer = (option) => {
    const unit = units.find(({ id }) => id === option.action);
    const note =
      option.why ?? option.odds?.summary ?? (unit?.side === prompt.side ? unit.condition : null);
    const onclick = () => (option.why ? notify(option.why) : game.act(option.action));
    const indicate = () => picker.indicate(option);
    const key =
      (prompt.choice.endsWith("order") && KEYS[option.action]) || ANSWER_KEYS[option.action];
    const detail = [!option.why && option.help, note && capital(note)].filter(Boolean).join(" ");
    const label = [
      unit && drawn(html("span", { class: "counter", "aria-hidden": "true" }), unit.counter),
      html("span", { class: "words" }, option.label, detail && html("small", {}, detail)),
      key && html("kbd", {}, key.toUpperCase()),
    ];
    return button(label, onclick, {
      "data-action": option.action,
      "data-key": key,
      "aria-disabled": option.why && "true",
      onpointerenter: indicate,
      onfocus: indicate,
    });
  };
  const words = prompt.options.filter(({ kind }) => kind === "word");
  const named = [...open.filter(({ kind }) => kind === "unit"), ...listed];

  const setting = standing.find((it) => it.side === prompt.side && it.choice === prompt.standing);
  const settle = (word) => {
    const label = prompt.standing === "deploy" ? "Deploy the rest for me" : capital(word);
    const body = { side: prompt.side, choice: prompt.standing, answer: word };
    return button(label, () => game.send("standing", body), { class: "quiet" });
  };
  const storeys = [...new Set(indoors.map((option) => option.storey))].filter((it) => it > 1);
  const upstairs = storeys.length > 0 ? ` Some are on storey ${storeys.join(" and ")}.` : "";
  return [
    places.length > 0 && html("p", {}, `Pick a lit place, or use the arrow keys.${upstairs}`),
    named.length > 0 && html("div", { class: "options" }, named.map(answer)),
    html("div", { class: "options pairs" }, words.map(answer)),
    setting?.answers.slice(1).map(settle),
  ];
}

function agent(game) {
  if (!game.waits) {
    const pause = button("Pause", () => game.pause(true), { class: "quiet", "data-key": "p" });
    return [html("p", { class: "thinking" }, "Thinking"), pause];
  }
  const next = button("Continue", () => game.send("advance"), { class: "primary" });
  const resume = button("Play on", () => game.pause(false), { "data-key": "p" });
  return html("div", { class: "row" }, next, game.isPaused && resume);
}

function draw(game) {
  const pick = (name, side) =>
    button([badge(side), capital(name)], () => game.send("roll", { dice: [side + 1] }), {
      "data-key": name[0],
    });
  return html("div", { class: "options pairs" }, SIDES.map(pick));
}

function roll(game) {
  const { sides, count, notes } = game.view.prompt;
  const input = html("input", {
    inputmode: "numeric",
    "aria-label": "The dice",
    autocomplete: "off",
  });
  const entered = () => (input.value.match(sides < 10 ? /\d/g : /\d+/g) ?? []).map(Number);
  const onsubmit = (event) => {
    event?.preventDefault();
    game.send("roll", { dice: entered() });
  };
  const face = (_, index) =>
    button(die(index + 1, sides), () => {
      input.value += `${index + 1} `;
      if (entered().length >= count) onsubmit();
    });
  return [
    notes.map((note) => html("p", {}, `${note}.`)),
    html("div", { class: "row faces" }, Array.from({ length: sides }, face)),
    html("form", { class: "row", onsubmit }, input, html("button", { type: "submit" }, "Enter")),
  ];
}

function over() {
  const review = button("Review the game", () => byId("export").click(), { class: "primary" });
  return html(
    "div",
    { class: "row" },
    review,
    html("a", { href: "#", class: "button" }, "New game"),
  );
}
