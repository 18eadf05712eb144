// The tabs under the prompt: the log, the forces and the settings.

import { askForCorrection } from "./correction.js";
import { byId, capital, drawn, fill, html, SIDES } from "./dom.js";
import { badge, briefing, logLine } from "./parts.js";

const tabs = [...document.querySelectorAll("#tabs button")];
let told = [];

function select(chosen) {
  for (const tab of tabs) {
    tab.setAttribute("aria-pressed", tab === chosen);
    byId(tab.value).hidden = tab !== chosen;
  }
  byId("log").scrollTop = byId("log").scrollHeight;
}

for (const tab of tabs) tab.addEventListener("click", () => select(tab));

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
      drawn(html("span", { class: "counter", "aria-hidden": "true" }), unit.counter),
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
    const option = (value) => html("option", { value, selected: value === answer }, capital(value));
    const whose = isShared ? `${capital(SIDES[side])}: ` : "";
    return html("label", {}, whose + label, html("select", { onchange }, answers.map(option)));
  };
  const element = byId("standing");
  const version = JSON.stringify([game.id, standing]);
  if (element.dataset.version === version && !byId("notice").matches(":popover-open")) return;
  element.dataset.version = version;
  fill(element, standing.map(line));
  const key = drawn(html("div"), setting.key);
  fill(byId("briefing"), html("h2", {}, setting.name), briefing(setting), key);
}

export function showSidebar(game, picker) {
  showLog(game.view.log);
  showForces(game, picker);
  showSettings(game);
}
