// What the game and the viewer both show beside the table.

import { capital, drawn, fill, html, percent, SIDES } from "./dom.js";

const PIPS = ["", "4", "08", "048", "0268", "02468", "023568"];

export function die(result, faces) {
  if (faces !== 6) {
    return html("span", { class: "die other", title: `D${faces}` }, String(result));
  }
  const pip = (_, cell) => html("i", { class: PIPS[result]?.includes(cell) && "pip" });
  const label = { class: "die", role: "img", "aria-label": result };
  return html("span", label, Array.from({ length: 9 }, pip));
}

export const badge = (side) =>
  html("span", { class: `badge ${SIDES[side]}`, role: "img", "aria-label": SIDES[side] });

export const counter = (markup) =>
  drawn(html("span", { class: "counter", "aria-hidden": "true" }), markup);

export function logLine(entry) {
  const dice = entry.dice?.map(([result, faces]) => die(result, faces));
  return html(
    "li",
    { class: `${entry.rank} ${entry.is_minor ? "minor" : ""}` },
    entry.rank === "order" && entry.side !== undefined && badge(entry.side),
    entry.text,
    dice && html("span", { class: "dice" }, dice),
    entry.note && html("small", {}, entry.note),
  );
}

export function showStandings(element, setting, now, mover) {
  const side = (index) => {
    const player = setting.players[index];
    const role = setting.attacker === index ? ", attacking" : "";
    const who = player === "human" ? capital(SIDES[index]) : `${capital(SIDES[index])}: ${player}`;
    const count = now.bag[index];
    const title = `${count} in the bag`;
    const dice = Array.from({ length: count }, () => html("i"));
    return html(
      "div",
      { class: `side ${SIDES[index]} ${mover === index ? "moving" : ""}` },
      html("b", { class: "points", title: "Victory points" }, String(now.points[index])),
      html(
        "div",
        {},
        html("strong", {}, badge(index), html("span", {}, setting.armies[index])),
        html(
          "small",
          {},
          html("span", { class: "who" }, `${who}${role}`),
          html(
            "span",
            { class: "bag", role: "img", title, "aria-label": title },
            dice,
            html("span", {}, `${count} ${count === 1 ? "die" : "dice"}`),
          ),
        ),
      ),
    );
  };
  const turn = html("div", { class: "turn", title: setting.mission }, now.status);
  fill(element, side(0), turn, side(1));
}

export function optionLine(option, index, extra) {
  const reasons = option.reasons.length > 0 && `It ${option.reasons.join("; ")}.`;
  return [
    option.svg && html("span", { class: "rank" }, String(index + 1)),
    html("span", { class: "words" }, option.text, html("small", {}, reasons, extra)),
    Number.isFinite(option.chance) &&
      html("b", { title: "Winning chance" }, percent(option.chance)),
  ];
}

export function briefing(setting) {
  return [
    html("p", {}, setting.description),
    html("p", {}, html("b", {}, setting.mission)),
    setting.unmodelled.map((rule) => html("p", { class: "caveat" }, `Not modelled: ${rule}`)),
  ];
}
