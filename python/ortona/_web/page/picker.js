// Choosing on the table: lights what is legal, and takes the mouse, a finger or the arrow keys.

import { notify } from "./api.js";
import { Card } from "./card.js";
import { FACINGS, fill, isTyping, svg } from "./dom.js";
import { askForRuling } from "./ruling.js";
import { holds } from "./table.js";
import { distance } from "./tape.js";

const ARROWS = { ArrowUp: [0, 1], ArrowDown: [0, -1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const REACH = { spot: 1.45, opening: 0.85, word: 1.1, unit: 1.3 };
const FINGER_PIXELS = 20;

export class Picker {
  advice = svg("g");
  #table;
  #game;
  #card;
  #cursor = svg("g", { class: "cursor" });
  #footprint = svg("g");
  #openings = svg("g");
  #targets = [];
  #pointed = null;
  #onPoint = null;

  constructor(table, game) {
    this.#table = table;
    this.#game = game;
    this.#card = new Card(table, game);
    table.over.append(
      this.#card.sights,
      this.#footprint,
      this.#openings,
      this.#cursor,
      this.advice,
    );
    table.onStorey = () => game.view && this.offer();
    table.element.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse" && event.buttons === 0) this.#point(this.#under(event));
    });
    table.element.addEventListener("pointerleave", (event) => {
      if (event.pointerType === "mouse") this.#point(null);
    });
    table.element.addEventListener("click", (event) => this.#onClick(event));
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  offer() {
    const options = (!this.#game.past && this.#game.view.prompt.options) || [];
    this.#targets = options.filter((it) => !it.why).flatMap((it) => this.#targetsOf(it));
    const marks = (kinds) =>
      this.#targets.filter(({ option }) => kinds.includes(option.kind)).map(markOf);
    fill(this.#table.under, marks(["spot", "unit"]));
    fill(this.#openings, marks(["opening", "word"]));
    fill(this.advice);
    this.#point(null);
  }

  // On a small screen, closes in on what is to be chosen, or else on what has just happened.
  focus() {
    const { camera, traces } = this.#table;
    const { prompt, is_quick } = this.#game.view;
    if (!camera.isCramped) return;
    const actor = this.#table.countersOf(prompt.unit).map(({ at }) => at);
    const other = this.#table.countersOf(prompt.other).map(({ at }) => at);
    const hasPlaces = this.#targets.some(({ option }) => option.kind !== "unit");
    if (prompt.kind === "over" || (is_quick && prompt.choice === "unit")) camera.focus([]);
    else if (prompt.kind !== "choice") this.focusOn(traces);
    else camera.focus([...actor, ...other, ...this.#targets.map(({ at }) => at)], hasPlaces);
  }

  focusOn(element) {
    const { x, y, width, height } = element?.getBBox() ?? {};
    if (!this.#table.camera.isCramped || !width) return;
    this.#table.camera.focus([
      [x, -y],
      [x + width, -y - height],
    ]);
  }

  // Shows an option as the mouse over it would.
  indicate(option) {
    if (option?.storey) this.#table.showStorey(option.storey);
    this.#point((option && this.#targetsOf(option).at(-1)) ?? null);
  }

  // The next click is not a choice, but a place.
  askForPlace(onPoint) {
    this.#onPoint = onPoint;
  }

  #targetsOf(option) {
    if (option.kind === "unit") {
      return this.#table.countersOf(option.action).map(({ at, scale }) => ({ option, at, scale }));
    }
    if (option.kind === "word") {
      const { prompt } = this.#game.view;
      const angle = (FACINGS.indexOf(option.action) * Math.PI) / 4;
      const centre = prompt.choice === "facing" && this.#table.countersOf(prompt.unit).at(-1)?.at;
      if (!centre) return [];
      const at = [centre[0] + 3 * Math.sin(angle), centre[1] + 3 * Math.cos(angle)];
      return [{ option, at, angle }];
    }
    const isInView = !option.storey || option.storey === this.#storeyOf(option);
    return isInView ? [{ option, at: option.at }] : [];
  }

  // An opening lies on a wall, so its building may be on either side.
  #storeyOf({ at: [x, y], storey, kind }) {
    const gap = kind === "opening" ? 0.3 : 0;
    const around = [-gap, gap].map((by) => this.#table.storeyAt([x + by, y + by]));
    return around.includes(storey) ? storey : undefined;
  }

  #under(event) {
    if (!this.#game.view || this.#game.past) return null;
    const finger = event.pointerType === "touch" ? FINGER_PIXELS / this.#table.camera.scale : 0;
    const at = this.#table.camera.toTable(event);
    const storey = this.#table.storeyAt(at);
    const unit = event.target.closest("[data-unit]")?.dataset.unit;
    const nearest = (test) =>
      this.#targets
        .filter(
          (it) => test(it.option) && distance(it.at, at) < Math.max(REACH[it.option.kind], finger),
        )
        .sort((a, b) => distance(a.at, at) - distance(b.at, at))[0];
    const found =
      nearest(({ kind }) => kind === "opening" || kind === "word") ??
      nearest(({ action }) => action === unit) ??
      this.#targets.find(({ option }) => option.rect && holds(option.rect, at)) ??
      (storey ? undefined : nearest(({ kind, rect }) => kind === "spot" && !rect));
    const isSpot = found?.option.kind === "spot";
    if (found && !(unit && isSpot && !found.option.rect && distance(found.at, at) > 0.9)) {
      return found;
    }
    if (!unit) return nearest(({ kind }) => kind === "unit") ?? { at, storey };
    const refused = this.#game.view.prompt.options?.find(({ action }) => action === unit);
    return { unit, option: refused, at: this.#table.countersOf(unit).at(-1)?.at ?? at, storey };
  }

  #point(target, asksAgain = false) {
    this.#pointed = target;
    const isOpen = target?.option && !target.option.why;
    fill(this.#cursor, isOpen && markOf(target));
    fill(this.#footprint, target && this.#footprintAt(target));
    this.#table.element.classList.toggle("can-pick", Boolean(isOpen));
    const choose = asksAgain && isOpen && (() => this.#take(target));
    this.#card.show(target && { storey: this.#table.storeyAt(target.at), ...target, choose });
  }

  // The circle that the unit would cover on the spot that is pointed at.
  #footprintAt({ option, at, unit, storey }) {
    const { prompt, units, setting } = this.#game.view;
    const r = prompt.moves && units.find(({ id }) => id === prompt.unit)?.radius;
    if (!r || unit || storey || (option && (option.kind !== "spot" || option.rect))) return null;
    if (!holds([0, 0, ...setting.size], at)) return null;
    const onLattice = (part) => (Math.floor(part / setting.spacing) + 0.5) * setting.spacing;
    const [cx, north] = option ? at : at.map(onLattice);
    return svg("circle", { class: `footprint ${option ? "" : "refused"}`, cx, cy: -north, r });
  }

  #onClick(event) {
    if (this.#table.camera.wasDragged || !this.#game.view || this.#game.past) return;
    if (this.#onPoint) {
      const at = this.#table.camera.toTable(event);
      const onPoint = this.#onPoint;
      this.#onPoint = null;
      onPoint(at, this.#table.storeyAt(at));
      return;
    }
    const target = this.#under(event);
    // A finger cannot hover, so its first tap shows what a second would do.
    const isSure = event.pointerType !== "touch" || this.#pointed?.option === target.option;
    this.#point(target, !isSure);
    if (isSure) this.#take(target);
  }

  #take({ option }) {
    const { prompt, real_dice, units } = this.#game.view;
    if (!option?.why) return option && this.#game.act(option.action);
    notify(`${option.label}: ${option.why}`);
    const isEnemy = units.some(({ id, side }) => id === option.action && side !== prompt.side);
    if (real_dice && isEnemy && prompt.choice === "target") askForRuling(this.#game, option.action);
  }

  #onKey(event) {
    if (!this.#game.view || isTyping(event) || document.querySelector("dialog[open]")) return;
    if (event.key === "Enter" && this.#pointed && !event.target.matches("button, a, summary")) {
      this.#take(this.#pointed);
    }
    const way = ARROWS[event.key];
    if (!way || this.#targets.length === 0) return;
    event.preventDefault();
    document.getElementById("prompt").focus();
    const actor = this.#table.countersOf(this.#game.view.prompt.unit).at(-1);
    const from = this.#pointed?.at ?? actor?.at ?? this.#targets[0].at;
    const cost = ({ at }) => {
      const [east, north] = [at[0] - from[0], at[1] - from[1]];
      const ahead = east * way[0] + north * way[1];
      const aside = Math.abs(east * way[1] - north * way[0]);
      return ahead > 0.01 ? ahead + 2 * aside : 1000 + distance(at, from);
    };
    const [next] = this.#targets.toSorted((a, b) => cost(a) - cost(b));
    this.#table.camera.reveal(next.at);
    this.#point(next);
  }
}

function markOf({ option, at: [cx, north], scale = 1, angle }) {
  const risk = option.odds?.is_risky ? " risky" : "";
  const common = { class: `legal ${option.kind}${risk}`, "data-action": option.action };
  if (option.rect) {
    const [x, y, width, depth] = option.rect;
    const floor = { x: x + 0.25, y: 0.25 - y - depth, width: width - 0.5, height: depth - 0.5 };
    return svg("rect", { ...common, ...floor, rx: 0.3 });
  }
  if (option.kind === "word") {
    const transform = `translate(${cx} ${-north}) rotate(${(180 * angle) / Math.PI})`;
    return svg("path", { ...common, d: "M0-.8 .7.5 0 .2-.7.5z", transform });
  }
  const r = { spot: 0.45, opening: 0.55, unit: 1.55 * scale }[option.kind];
  return svg("circle", { ...common, cx, cy: -north, r });
}
