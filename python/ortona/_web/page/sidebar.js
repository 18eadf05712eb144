// The tabs under the prompt: the log, the forces and the settings.

import { askForCorrection } from "./correction.js";
import { byId, capital, drawn, fill, html, offer, SIDES, tabbed } from "./dom.js";
import { badge, briefing, counter, logLine } from "./parts.js";

const ANSWERS = { ask: "Ask me", always: "Always", never: "Never", ai: "Leave it to the AI" };
const aside = document.querySelector("#game aside");
let told = [];

const select = tabbed(byId("tabs"), (name) => {
  aside.dataset.tab = name;
});
new ResizeObserver(() => byId("log").scrollTo(0, byId("log").scrollHeight)).observe(byId("log"));

// Only a phone has a tab for the prompt. Elsewhere that is always in view, above the log.
export function showTab(name, { ifHidden = false } = {}) {
  const hasTab = byId("tabs").querySelector(`[value=${name}]`).checkVisibility();
  if (hasTab || !ifHidden) select(hasTab ? name : "log");
}

matchMedia("(width < 600px)").addEventListener("change", () => showTab("play"));

// The log has a part for each activation, and only those that differ are made again.
function showLog(parts) {
  const log = byId("log");
  const texts = parts.map((part) => JSON.stringify(part));
  let same = 0;
  while (same < texts.length && texts[same] === told[same]) same += 1;
  if (same === told.length && same === texts.length) return;
  while (log.children.length > same) log.lastChild.remove();
  log.append(...parts.slice(same).map((part) => html("ol", { class: "log" }, part.map(logLine))));
  log.scrollTop = log.scrollHeight;
  told = texts;
}

function showForces(game, picker) {
  const { units, setting, real_dice, prompt } = game.view;
  const line = (unit) => {
    const correct = {
      type: "button",
      disabled: !prompt.may_correct,
      title: "Between orders, put its place, losses and pins right",
      "aria-label": `Correct ${unit.id}`,
      onclick: () => askForCorrection(game, picker, unit),
    };
    const details = [capital(unit.condition), unit.kit].map((text) => html("small", {}, text));
    return html(
      "li",
      { class: unit.figures === 0 && "lost" },
      counter(unit.counter),
      html("span", { class: "words" }, unit.name, details),
      real_dice && html("button", correct, "Correct"),
    );
  };
  const army = (name, side) => [
    html("h3", {}, badge(side), name),
    html("ul", {}, units.filter((unit) => unit.side === side).map(line)),
  ];
  fill(byId("forces"), setting.armies.map(army));
}

function showSettings(game) {
  const { standing, setting } = game.view;
  const isShared = setting.players.every((player) => player === "human");
  const line = ({ side, choice, label, answers, answer }) => {
    const onchange = (event) => game.send("standing", { side, choice, answer: event.target.value });
    const pairs = answers.map((value) => [value, ANSWERS[value]]);
    const whose = isShared ? `${capital(SIDES[side])}: ` : "";
    return html("label", {}, whose + label, offer(html("select", { onchange }), pairs, answer));
  };
  const element = byId("standing");
  const version = JSON.stringify([game.id, standing]);
  if (element.dataset.version === version && !byId("notice").matches(":popover-open")) return;
  element.dataset.version = version;
  fill(element, standing.map(line));
  const key = drawn(html("div"), setting.key);
  fill(byId("briefing"), html("h2", {}, setting.name), briefing(setting), key);
}

function showRolling(game) {
  const { real_dice, is_quick, page_rolls } = game.view;
  const send = (keys) => game.send("quicken", { is_quick, page_rolls, ...keys });
  const check = (label, checked, keysFor) => {
    const onchange = ({ target }) => send(keysFor(target.checked));
    return html("label", {}, label, html("input", { type: "checkbox", checked, onchange }));
  };
  const rolls = (label, what) =>
    check(label, page_rolls.includes(what), (does) => ({
      page_rolls: [...page_rolls.filter((it) => it !== what), ...(does ? [what] : [])],
    }));
  fill(
    byId("rolling"),
    real_dice && check("Enter results, and not each die", is_quick, (it) => ({ is_quick: it })),
    is_quick && [
      rolls("The page rolls for the AI", "ai"),
      rolls("The page draws from the bag", "bag"),
    ],
  );
}

export function showSidebar(game, picker) {
  showLog(game.view.log);
  showForces(game, picker);
  showRolling(game);
  showSettings(game);
}
