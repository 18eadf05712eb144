// Setting up a game, and going back to one.

import { notify, reporting, request } from "./api.js";
import { button, byId, capital, fieldsOf, fill, html, offer } from "./dom.js";
import { addFiles, base64Of, dataUrlOf, parts } from "./library.js";
import { badge, briefing } from "./parts.js";
import { Table } from "./table.js";
import { startTips } from "./tips.js";

const USUAL = ["", "As in the scenario"];
const GENERATED = "generated";
const ROLLING = {
  results: { is_quick: true, page_rolls: ["bag"] },
  own: { is_quick: true, page_rolls: ["bag", "ai"] },
  every: {},
};

const form = byId("setup");
const field = fieldsOf(form);
const table = new Table(byId("preview"));
let choices;
let previews = 0;

async function offerParts() {
  const isFirst = !choices;
  choices = await parts();
  const scenarios = [...choices.of("scenario", "position"), [GENERATED, "A generated table"]];
  offer(field("scenario"), scenarios, field("scenario").value || choices.scenario[0][0]);
  for (const name of ["blue", "red"]) offer(field(name), [USUAL, ...choices.of("army")]);
  for (const name of ["map", "mission", "zones", "deployment", "attacker", "ruleset"]) {
    offer(field(name), [USUAL, ...choices.of(name)]);
  }
  if (!isFirst) return;
  const rule = ([name, [label, values]]) =>
    html("label", {}, label, offer(html("select", { name }), [USUAL, ...Object.entries(values)]));
  byId("rules").append(...Object.entries(choices.rules).map(rule));
  offer(field("opponent"), choices.opponents, choices.guests[0] ?? "normal");
  offer(field("watched"), choices.opponents, "tactician");
  field("table").value = 1 + Math.floor(9999 * Math.random());
}

function setting() {
  const value = (name) => field(name).value || null;
  const scenario = value("scenario");
  const named = (names) => Object.fromEntries(names.map((name) => [name, value(name)]));
  return {
    scenario: scenario === GENERATED ? `${GENERATED}:${value("table") ?? 0}` : scenario,
    armies: [value("blue"), value("red")],
    ...named(["map", "mission", "zones", "deployment", "attacker", "turns", "ruleset"]),
    rules: named(Object.keys(choices.rules).filter(value)),
  };
}

function players() {
  const opponent = field("opponent").value;
  const mode = field("mode").value;
  if (mode === "friend") return ["human", "human"];
  if (mode === "watch") return [field("watched").value, opponent];
  return field("side").value === "blue" ? ["human", opponent] : [opponent, "human"];
}

async function preview() {
  form.dataset.mode = field("mode").value;
  byId("table-number").hidden = field("scenario").value !== GENERATED;
  const number = ++previews;
  const answer = await request("preview", setting()).catch((error) => ({ error }));
  if (number !== previews) return;
  fill(byId("fault"), answer.error?.message);
  byId("start").disabled = byId("keep-scenario").disabled = Boolean(answer.error);
  if (answer.error) return;
  table.show(answer, answer.pieces);
  const force = (army, side) => {
    const role = answer.attacker === side ? "; attacking" : "";
    return html("p", {}, badge(side), html("b", {}, army), `: ${answer.forces[side]}${role}`);
  };
  const title = html("h2", {}, answer.name);
  fill(byId("about"), title, answer.armies.map(force), briefing(answer));
}

// A scenario of the player's own brings all its parts, so what was chosen for another is dropped.
function choose(chosen) {
  if (chosen.scenario) {
    for (const name of ["blue", "red", "map", "mission", "ruleset"]) field(name).value = "";
  }
  for (const [name, value] of Object.entries(chosen)) {
    if (field(name)) field(name).value = value;
  }
}

async function add(input) {
  const added = await addFiles(input).finally(offerParts);
  const slots = { position: "scenario", army: field("side").value };
  const whole = added.filter(({ kind }) => kind === "scenario" || kind === "position");
  const slot = ({ name, kind }) => [slots[kind] ?? kind, name];
  choose(Object.fromEntries((whole.length > 0 ? whole : added).map(slot)));
  await preview();
}

async function load(input) {
  const [file] = input.files;
  const content = base64Of(await dataUrlOf(file));
  input.value = "";
  location.hash = (await request("load", { name: file.name, content })).id;
}

async function begin(game) {
  location.hash = (await request("games", game)).id;
}

function start(event) {
  event.preventDefault();
  const real_dice = field("mode").value === "dice";
  const seed = field("seed").value === "" ? null : field("seed").valueAsNumber;
  const rolling = real_dice && ROLLING[field("rolling").value];
  return begin({ ...setting(), players: players(), real_dice, seed, ...rolling });
}

async function keep() {
  const title = prompt("What shall it be called?", byId("about").querySelector("h2").textContent);
  if (!title) return;
  const { name } = await request("scenario/save", { name: title, setting: setting() });
  notify(`It is in your library, as ${name}.`);
  await offerParts();
}

async function listGames() {
  const line = (game) => {
    const who = game.players.map((name) => (name === "human" ? "player" : name)).join(" against ");
    const when = new Date(1000 * game.saved).toLocaleString();
    const remove = async () => {
      if (!confirm(`Delete this game of ${game.name}?`)) return;
      await request(`games/${game.id}`, null, "DELETE");
      await listGames();
    };
    const detail = html("small", {}, `${capital(who)}; ${game.status}; ${when}`);
    const link = html("a", { href: `#${game.id}`, class: "words" }, game.name, detail);
    return html("li", {}, link, button("Delete", reporting(remove)));
  };
  const games = await request("games");
  byId("welcome").hidden = games.length > 0;
  fill(byId("games"), games.map(line));
}

const listen = (element, kind, handle) => element.addEventListener(kind, reporting(handle));
listen(form, "change", ({ target }) => (target.type === "file" ? add(target) : preview()));
listen(form, "submit", start);
listen(byId("load"), "change", ({ target }) => load(target));
listen(byId("keep-scenario"), "click", keep);
listen(byId("guided"), "click", () => {
  startTips();
  return begin({ scenario: "skirmish", players: ["human", "easy"] });
});

export async function openLobby(chosen) {
  await offerParts();
  choose(chosen);
  await Promise.all([preview(), listGames()]);
}
