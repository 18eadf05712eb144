// The end of a game: what each unit did, and the player's costliest choices.

import { reporting } from "./api.js";
import { drawChart } from "./chart.js";
import { button, byId, fill, html, percent, SIDES, svg } from "./dom.js";
import { badge, counter, optionLine } from "./parts.js";

let shownFor = null;

export function showDebrief(game) {
  const { summary, setting, points, revision } = game.view;
  byId("game").classList.toggle("ended", Boolean(summary));
  if (shownFor === `${game.id} ${revision}`) return;
  shownFor = `${game.id} ${revision}`;
  if (!summary) return fill(byId("debrief"));
  const row = (unit) =>
    html(
      "tr",
      { class: unit.is_lost && "lost" },
      html("th", {}, counter(unit.counter), unit.name),
      [unit.left, unit.kills, unit.destroyed].map((cell) => html("td", {}, String(cell || "·"))),
    );
  const army = (name, side) => {
    const title = html("th", {}, badge(side), `${name}: ${points[side]} VP`);
    const heads = ["Left", "Men killed", "Units killed"].map((it) => html("th", {}, it));
    return [
      html("tr", { class: "head" }, title, heads),
      summary.filter((it) => it.side === side).map(row),
    ];
  };
  const found = html("div", { id: "review" });
  const review = async ({ target }) => {
    fill(found, html("p", { class: "thinking" }, "Weighing every move"));
    const answer = await game.ask("review").finally(() => fill(found));
    target.hidden = true;
    fill(found, reviewOf(game, answer));
  };
  fill(
    byId("debrief"),
    html(
      "div",
      { class: "row" },
      button("Review the game", reporting(review), { class: "primary" }),
      html("a", { href: "#", class: "button lobby" }, "New game"),
    ),
    found,
    html("table", { class: "figures" }, setting.armies.map(army)),
  );
}

function reviewOf(game, { chances, luck, choices }) {
  const { players } = game.view.setting;
  const chart = svg("svg", { class: "chart", preserveAspectRatio: "none", role: "img" });
  chart.setAttribute("aria-label", "Blue's winning chances");
  const moveCursor = drawChart(
    chart,
    chances,
    chances.map(({ chance }) => chance),
  );
  const line = (choice) => {
    const { better, played, moment } = choice;
    const show = async () => {
      for (const other of item.parentNode.children) other.classList.toggle("open", other === item);
      moveCursor(chances.findIndex((it) => it.moment === moment));
      await game.lookBack(moment, `<g class="played">${played.svg}</g>${better.svg}`);
    };
    const cost = `Turn ${choice.turn}: it gave away ${(100 * choice.cost).toFixed(1)}%`;
    const item = html(
      "li",
      {},
      button(
        [
          badge(choice.side),
          html("span", { class: "words" }, cost, html("small", {}, played.text)),
        ],
        reporting(show),
      ),
      html("div", { class: "better" }, optionLine(better, 0)),
      html("div", { class: "better played" }, optionLine(played, 1)),
      button(
        "Play on from here",
        reporting(() => game.playOn(moment)),
        { class: "better" },
      ),
    );
    return item;
  };
  const whose = players.filter((it) => it === "human").length === 1 ? "Your" : "The";
  const favoured = `${percent(Math.abs(luck))} toward ${SIDES[luck > 0 ? 0 : 1]}`;
  return [
    chart,
    html("p", { class: "caveat" }, `Blue's winning chances. Luck moved them ${favoured}.`),
    html("h3", {}, `${whose} costliest choices`),
    html("ul", { class: "options" }, choices.map(line)),
    choices.length === 0 && html("p", {}, "The adviser found nothing clearly better."),
  ];
}
