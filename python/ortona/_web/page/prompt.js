// The question at hand, and the buttons that answer it.

import { notify } from "./api.js";
import { button, byId, capital, fill, html, SIDES } from "./dom.js";
import { badge, counter, logLine } from "./parts.js";
import { draw, further, roll } from "./rolls.js";
import { askForRuling } from "./ruling.js";

const KEYS = { fire: "f", advance: "a", run: "r", ambush: "m", rally: "l", down: "d" };
const ANSWER_KEYS = { yes: "y", no: "n" };
const MOST_PLACES_LISTED = 14;
const SHOOTING = ["unit", "order", "destination", "target", "go_down"];
const REPEATS = {
  target: "With all its weapons",
  gun: "With all its guns",
  laying: "The same for all my guns",
  place_token: "Put all my tokens there",
  keep_order: "The same for all my units",
};
const HANDOVERS = {
  deploy: "Deploy the rest for me",
  tokens: "Let the AI lay my guns",
  gunnery: "Let the AI aim my guns",
};

const quiet = (label, onclick, more = {}) => button(label, onclick, { class: "quiet", ...more });

export function focusPrompt() {
  const isTouched = matchMedia("(pointer: coarse)").matches;
  const first = !isTouched && byId("prompt").querySelector(":scope > form input, .primary");
  (first || byId("prompt")).focus({ preventScroll: true });
}

export function showPrompt(game, picker) {
  const { view } = game;
  const { prompt } = view;
  const bodies = { choice, agent, draw, roll, over: () => null };
  const isTold = view.real_dice && view.latest.length > 0 && !view.summary;
  const back = quiet("Take back", () => game.send("back"), {
    title: "Take back the last choice (Backspace)",
    "data-key": "backspace",
  });
  const element = byId("prompt");
  element.className = SIDES[prompt.side] ?? "";
  Object.assign(element.dataset, {
    kind: prompt.kind,
    choice: prompt.choice ?? "",
    revision: view.revision,
    places:
      (prompt.options?.length ?? 0) > 2 * MOST_PLACES_LISTED &&
      prompt.options.some((it) => it.kind === "spot"),
  });
  const isNews = ({ is_deed, side }) =>
    !(view.is_quick && is_deed && view.setting.players[side] === "human");
  const question = prompt.stage ? `${prompt.stage.title}.` : prompt.question;
  fill(
    element,
    isTold &&
      html(
        "ol",
        { class: `log latest ${view.is_quick ? "brief" : ""}` },
        view.latest.filter(isNews).map(logLine),
      ),
    html("h2", {}, prompt.side !== undefined && badge(prompt.side), question),
    bodies[prompt.kind](game, picker),
    view.can_go_back && back,
    view.real_dice && forTheRealTable(game, picker),
  );
  // A quick game's list starts with what the player has just entered, and he needs all the rest.
  const lines = element.querySelector(".latest");
  const next = view.is_quick && lines?.querySelector(".order ~ .order");
  lines?.scrollTo(0, next ? next.offsetTop : 1e6);
  byId("asking").scrollTo(0, 0);
}

function forTheRealTable(game, picker) {
  const { prompt } = game.view;
  const mayOverrule = prompt.shot || SHOOTING.includes(prompt.choice);
  const toggle = () => {
    game.isCorrecting = !game.isCorrecting;
    if (game.isCorrecting) notify("Drag the counter to where the unit really stands.");
    showPrompt(game, picker);
  };
  const mayCorrect = prompt.kind === "choice" && prompt.may_correct;
  return [
    mayOverrule && quiet("Overrule", () => askForRuling(game), { title: "Sight, cover or range" }),
    mayCorrect && quiet("Put a unit right", toggle, { "aria-pressed": String(game.isCorrecting) }),
  ];
}

function choice(game, picker) {
  const { prompt, units, is_quick } = game.view;
  const open = prompt.options.filter((option) => !option.why);
  const places = open.filter(({ kind }) => kind === "spot" || kind === "opening");
  const indoors = places.filter((option) => option.storey);
  const listed = [places, indoors, []].find((some) => some.length <= MOST_PLACES_LISTED);

  const answer = (option) => {
    const unit = units.find(({ id }) => id === option.action);
    const note =
      option.why ?? option.odds?.summary ?? (unit?.side === prompt.side ? unit.brief : null);
    const onclick = () => (option.why ? notify(option.why) : game.act(option.action));
    const indicate = (event) => event.pointerType === "touch" || picker.indicate(option);
    const key =
      (prompt.choice.endsWith("order") && KEYS[option.action]) || ANSWER_KEYS[option.action];
    const detail = [!option.why && option.help, note && capital(note)].filter(Boolean).join(" ");
    const label = [
      unit && counter(unit.counter),
      html("span", { class: "words" }, option.label, detail && html("small", {}, detail)),
      key && html("kbd", {}, key.toUpperCase()),
    ];
    return button(label, onclick, {
      "data-action": option.action,
      "data-key": key,
      "aria-disabled": option.why && "true",
      onpointerenter: indicate,
      onfocus: (event) => event.target.matches(":focus-visible") && indicate(event),
    });
  };
  const words = prompt.options.filter(({ kind }) => kind === "word");
  const named = [...open.filter(({ kind }) => kind === "unit"), ...listed];

  const settle = (word) => {
    const handover = HANDOVERS[prompt.standing] ?? "Leave these to the AI";
    const body = { side: prompt.side, choice: prompt.standing, answer: word };
    return quiet(word === "ai" ? handover : capital(word), () => game.send("standing", body));
  };
  const checked = prompt.choice === "gun" || (prompt.choice === "target" && is_quick);
  const repeats = html("input", { type: "checkbox", id: "repeats", checked });
  const storeys = [...new Set(indoors.map((option) => option.storey))].filter((it) => it > 1);
  const upstairs = storeys.length > 0 ? ` Some are on storey ${storeys.join(" and ")}.` : "";
  const drags = is_quick && prompt.choice === "unit";
  return [
    drags && html("p", {}, "Drag it to where you have moved it, or onto its target."),
    places.length > 0 && html("p", {}, `Pick a lit place.${upstairs}`),
    prompt.repeats && html("label", { class: "check" }, repeats, REPEATS[prompt.choice]),
    named.length > 0 && html("div", { class: "options" }, named.map(answer)),
    html("div", { class: "options pairs" }, words.map(answer)),
    further(game),
    prompt.settlements.map(settle),
  ];
}

function agent(game) {
  if (!game.waits) {
    const pause = quiet("Pause", () => game.pause(true), { "data-key": "p" });
    return [html("p", { class: "thinking" }, "Thinking"), pause];
  }
  const next = button("Continue", () => game.send("advance"), { class: "primary" });
  const resume = button("Play on", () => game.pause(false), { "data-key": "p" });
  return html("div", { class: "row" }, next, game.isPaused && resume);
}
