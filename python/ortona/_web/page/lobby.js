// Setting up a game, and going back to one.

import { complain, request } from "./api.js";
import { byId, capital, fill, html } from "./dom.js";
import { badge, briefing } from "./parts.js";
import { Table } from "./table.js";

const USUAL = ["", "As in the scenario"];
const GENERATED = "generated";

const form = byId("setup");
const field = (name) => form.elements.namedItem(name);
const table = new Table(byId("preview"));
const files = {};
let kinds = {};
let choices;
let previews = 0;

function offer(name, pairs) {
  const select = field(name);
  const chosen = select.value;
  fill(
    select,
    pairs.map(([value, label]) => html("option", { value }, label)),
  );
  if (pairs.some(([value]) => value === chosen)) select.value = chosen;
}

function offerParts() {
  const own = (...wanted) =>
    Object.keys(kinds)
      .filter((name) => wanted.includes(kinds[name]))
      .map((name) => [name, name]);
  const generated = [GENERATED, "A generated table"];
  offer("scenario", [...choices.scenario, generated, ...own("scenario", "position")]);
  for (const name of ["blue", "red"]) offer(name, [USUAL, ...choices.army, ...own("army")]);
  for (const name of ["map", "mission", "zones", "deployment", "ruleset"]) {
    offer(name, [USUAL, ...choices[name], ...own(name)]);
  }
}

function offerRules() {
  const rule = ([key, [label, values]]) => {
    const option = ([value, text]) => html("option", { value }, text);
    const options = [USUAL, ...Object.entries(values)].map(option);
    return html("label", {}, label, html("select", { name: key }, options));
  };
  byId("rules").append(...Object.entries(choices.rules).map(rule));
  for (const name of ["opponent", "watched"]) offer(name, choices.opponents);
  field("opponent").value = choices.guests[0] ?? "normal";
  field("watched").value = "tactician";
}

function setting() {
  const value = (name) => field(name).value || null;
  const scenario = value("scenario");
  const rules = Object.keys(choices.rules).filter(value);
  return {
    files,
    scenario: scenario === GENERATED ? `${GENERATED}:${value("table") ?? 0}` : scenario,
    armies: [value("blue"), value("red")],
    map: value("map"),
    mission: value("mission"),
    zones: value("zones"),
    deployment: value("deployment"),
    ruleset: value("ruleset"),
    rules: Object.fromEntries(rules.map((key) => [key, value(key)])),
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
  byId("start").disabled = Boolean(answer.error);
  if (answer.error) return;
  table.show(answer, answer.pieces);
  const force = (army, side) => {
    const role = answer.attacker === side ? "; attacking" : "";
    return html("p", {}, badge(side), html("b", {}, army), `: ${answer.forces[side]}${role}`);
  };
  const title = html("h2", {}, answer.name);
  fill(byId("about"), title, briefing(answer), answer.armies.map(force));
}

function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

// A browser does not say which folder a file is from, so a second of one name is given its own.
function nameFor(name, content, added) {
  const isFree = (it) => (added[it] ?? files[it] ?? content) === content;
  const question = `Replace the ${name} that you added before? Cancel keeps both.`;
  if (isFree(name) || (!(name in added) && confirm(question))) return name;
  let number = 2;
  while (!isFree(`${number}/${name}`)) number++;
  return `${number}/${name}`;
}

async function addFiles(input) {
  const added = {};
  for (const file of [...input.files]) {
    const content = await inBase64(file);
    added[nameFor(file.name, content, added)] = content;
  }
  input.value = "";
  kinds = await request("kinds", { files: { ...files, ...added } });
  Object.assign(files, added);
  offerParts();
  for (const name of Object.keys(added)) {
    const slots = { position: "scenario", army: field("side").value };
    const select = field(slots[kinds[name]] ?? kinds[name]);
    if (select) select.value = name;
  }
  fill(byId("added"), Object.keys(files).join(", "));
  await preview();
}

async function load(input) {
  const [file] = input.files;
  const content = await inBase64(file);
  input.value = "";
  location.hash = (await request("load", { name: file.name, content })).id;
}

async function start() {
  const real_dice = field("mode").value === "dice";
  const seed = field("seed").value === "" ? null : field("seed").valueAsNumber;
  location.hash = (
    await request("games", { ...setting(), players: players(), real_dice, seed })
  ).id;
}

async function listGames() {
  const line = (game) => {
    const who = game.players.map((name) => (name === "human" ? "player" : name)).join(" against ");
    const when = new Date(1000 * game.saved).toLocaleString();
    const onclick = () => {
      if (!confirm(`Delete this game of ${game.name}?`)) return;
      request(`games/${game.id}`, null, "DELETE").then(listGames).catch(complain);
    };
    const detail = html("small", {}, `${capital(who)}; ${game.status}; ${when}`);
    const link = html("a", { href: `#${game.id}` }, game.name, detail);
    return html("li", {}, link, html("button", { type: "button", onclick }, "Delete"));
  };
  fill(byId("games"), (await request("games")).map(line));
}

form.addEventListener("change", (event) => {
  (event.target.type === "file" ? addFiles(event.target) : preview()).catch(complain);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  start().catch(complain);
});
byId("load").addEventListener("change", (event) => load(event.target).catch(complain));

export async function openLobby() {
  if (!choices) {
    choices = await request("choices");
    field("table").value = 1 + Math.floor(9999 * Math.random());
    offerParts();
    offerRules();
  }
  await Promise.all([preview(), listGames()]);
}
