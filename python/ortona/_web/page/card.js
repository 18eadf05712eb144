// The card beside the pointer: a unit's details, the odds, and sight and cover from there.

import { button, byId, capital, fill, html, percent, svg } from "./dom.js";
import { badge } from "./parts.js";

const DASHES = { none: "none", soft: "0.9 0.35", hard: "0.2 0.45" };
const MOST_LISTED = 6;
const LOOK_MILLISECONDS = 70;

export class Card {
  sights = svg("g", { class: "sights" });
  #element = byId("card");
  #table;
  #game;
  #key = null;
  #timer;

  constructor(table, game) {
    this.#table = table;
    this.#game = game;
  }

  show(target) {
    const place = target?.option?.action ?? target?.unit ?? target?.at.map(Math.round);
    const key = target && `${place} ${target.storey} ${this.#game.view.revision}`;
    if (key === this.#key) return;
    this.#key = key;
    clearTimeout(this.#timer);
    const [width, depth] = this.#game.view?.setting.size ?? [];
    const [x, y] = target?.at ?? [];
    const isOnTable = x >= 0 && y >= 0 && x <= width && y <= depth;
    const looks = isOnTable && !["word", "opening"].includes(target.option?.kind);
    // A card with a button comes whole, or the button would move from under the finger.
    if (looks && target.choose) this.#fill(null, null);
    else if (target?.option || (isOnTable && target.unit)) this.#fill(target, null);
    else if (!looks) this.#fill(null, null);
    if (!looks) return;
    const keys = { x, y, ...(target.storey && { storey: target.storey }) };
    this.#timer = setTimeout(async () => {
      const look = await this.#game.ask("look", keys).catch(() => null);
      if (key === this.#key) this.#fill(target, look);
    }, LOOK_MILLISECONDS);
  }

  #fill(target, look) {
    const { option } = target ?? {};
    const unit = this.#game.view?.units.find(({ id }) => id === (target?.unit ?? option?.action));
    // With a shot in view, what its target can see would only be in the way.
    const seen = option?.odds && !option.odds.is_risky ? null : look?.seen;
    fill(
      this.sights,
      seen?.map((line) => sightLine(look.at, line)),
    );
    this.#element.hidden = !(option || unit || look);
    if (this.#element.hidden) return;
    const why = option ? option.why : !unit && look.why;
    const away = !unit && look?.away ? `, ${look.away}" away` : "";
    fill(
      this.#element,
      target.choose && button("Choose", target.choose, { class: "primary" }),
      html("h3", {}, unit && badge(unit.side), option?.label ?? unit?.name ?? look.label, away),
      unit && html("p", {}, capital(unit.condition), html("small", {}, unit.kit)),
      why && html("p", { class: "why" }, why),
      option?.odds && oddsOf(option.odds),
      seen && sightTable(seen, this.#table.camera.isCramped ? 2 : MOST_LISTED),
    );
    this.#place(target.at);
  }

  #place(at) {
    const board = this.#element.parentElement.getBoundingClientRect();
    const { x, y } = this.#table.camera.toScreen(at);
    const { offsetWidth: width, offsetHeight: height } = this.#element;
    const left = x + 60 + width < board.right ? x + 60 : Math.max(board.left, x - 60 - width);
    const beside = Math.max(board.top + 8, Math.min(y + 24, board.bottom - height - 8));
    // Where there is no room beside it, it goes to the far edge.
    const far = y > board.top + board.height / 2 ? board.top + 4 : board.bottom - height - 4;
    const top = left < x && x < left + width + 30 ? far : beside;
    this.#element.style.translate = `${left - board.left}px ${top - board.top}px`;
  }
}

function sightLine([x1, y1], { at: [x2, y2], theirs }) {
  return svg("line", { x1, y1: -y1, x2, y2: -y2, "stroke-dasharray": DASHES[theirs] });
}

function sightTable(seen, most) {
  if (seen.length === 0) return html("p", {}, "No enemy is in sight.");
  const cells = (tag, ...texts) => html("tr", {}, ...texts.map((text) => html(tag, {}, text)));
  const row = ({ name, range, theirs, ours, shot }) => [
    cells("td", name, `${range}"`, theirs, ours),
    shot && html("tr", {}, html("td", { colspan: 4, class: "shot" }, shot)),
  ];
  const more = seen.length - most;
  return [
    html(
      "table",
      {},
      cells("th", "In sight", "Range", "Its cover", "Cover here"),
      seen.slice(0, most).map(row),
    ),
    more > 0 && html("small", {}, `and ${more} more`),
  ];
}

function oddsOf({ summary, lines, kills }) {
  const highest = Math.max(...(kills ?? []));
  const bar = (chance, count) =>
    chance >= 0.005 &&
    html(
      "div",
      {},
      html("small", {}, percent(chance)),
      html("i", { style: `height:${(36 * chance) / highest}px` }),
      String(count),
    );
  return [
    html(
      "p",
      {},
      html("b", {}, capital(summary)),
      lines.map((line) => html("small", {}, line)),
    ),
    kills && html("div", { class: "kills" }, kills.map(bar), html("small", {}, "killed")),
  ];
}
