// Drawing a table. The page changes the draft, and the server draws it and finds its mistakes.

import { notify, query, reporting, request } from "./api.js";
import {
  button,
  byId,
  capital,
  fieldsOf,
  fill,
  html,
  offer,
  showValue,
  spaced,
  svg,
  tabbed,
} from "./dom.js";
import { Drafts, inTurn } from "./drafts.js";
import { Handles } from "./handles.js";
import { inspectorOf, turnOf } from "./inspector.js";
import { base64Of, dataUrlOf, exportFile, parts } from "./library.js";
import { counter } from "./parts.js";
import { squareUp } from "./photo.js";
import { Table } from "./table.js";
import {
  AREAS,
  boundsOf,
  centreOf,
  LINES,
  made,
  moved,
  outlineOf,
  snap,
  stepOf,
} from "./things.js";

const BLANK = {
  map: { name: "My table", width: 72, depth: 48 },
  game: { armies: ["us_patrol", "german_patrol"], mission: "attrition" },
  position: { turn: 1, to_move: "blue", others: "lost" },
  units: [],
  file: null,
  photo: null,
};
const GENERATORS = {
  generated: "battlefield",
  generated_small: "small table",
  generated_city: "town",
};
const NUDGES = { ArrowUp: [0, 1], ArrowDown: [0, -1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

const table = new Table(byId("canvas"));
const photo = svg("image", { preserveAspectRatio: "none", opacity: byId("opacity").value });
const drafts = new Drafts("table", BLANK);
const queue = inTurn(byId("editor"));
const [measure, force] = ["measures", "forces-of"].map((id) => fieldsOf(byId(id)));
let view = null;
let tab = "terrain";

const hasUnits = () => tab === "units" || drafts.now.units.length > 0;

function asSent() {
  const { map, game, position, units } = drafts.now;
  return { map, game, position, units, has_units: hasUnits() };
}

// Those that are given as shares of the table, or not at all, are as the server worked them out.
function zones() {
  const isPlain = (zone) => (zone?.rect ?? zone?.points?.flat())?.every(Number.isFinite);
  return (view?.zones ?? []).map(({ rect, outline, edge }, side) => {
    const given = drafts.now.map.zones?.[side];
    if (isPlain(given)) return given;
    const isRect =
      outline.length === 0 || outline.every(([x]) => x === rect[0] || x === rect[0] + rect[2]);
    return {
      enter_within: given?.enter_within,
      edge,
      ...(isRect ? { rect } : { points: outline }),
    };
  });
}

function listOf(kind) {
  if (kind === "zones") return zones();
  return (kind === "units" ? drafts.now.units : drafts.now.map[kind]) ?? [];
}

function setList(kind, list) {
  const { now } = drafts;
  return change(kind === "units" ? { units: list } : { map: { ...now.map, [kind]: list } });
}

const editor = {
  chosen: null,
  mistakes: [],
  // From the bottom up, so that a small thing can be picked off a large one.
  things() {
    const area = ({ thing }) => {
      const [, , width, depth] = boundsOf(outlineOf(thing));
      return LINES.includes(thing.type) ? 0 : width * depth;
    };
    const shown = (thing, kind) => {
      const at =
        kind === "units" && !Array.isArray(thing.at) && table.countersOf(thing.name).at(-1)?.at;
      return at ? { ...thing, at, storey: table.storey } : thing;
    };
    const kinds =
      tab === "units" ? ["units"] : ["zones", "terrain", "buildings", "objectives", "units"];
    return kinds.flatMap((kind) =>
      listOf(kind)
        .map((thing, index) => ({ kind, index, thing: shown(thing, kind) }))
        .filter(({ thing }) => outlineOf(thing).every((point) => Array.isArray(point)))
        .toSorted((a, b) => area(b) - area(a)),
    );
  },
  choose(subject) {
    editor.chosen = subject && { kind: subject.kind, index: subject.index };
    showChosen();
    const points = chosenThing() && outlineOf(chosenThing().thing);
    if (points && table.camera.isCramped && table.element.matches(".far"))
      table.camera.focus(points);
  },
  put({ kind, index }, thing) {
    editor.chosen = { kind, index };
    const storeys = kind === "units" && table.storeysAt(thing.at);
    const indoors = storeys ? Math.min(storeys, thing.storey ?? table.storey) : undefined;
    return setList(
      kind,
      listOf(kind).with(index, kind === "units" ? { ...thing, storey: indoors } : thing),
    );
  },
  add: (kind, thing) => {
    editor.chosen = { kind, index: listOf(kind).length };
    return setList(kind, [...listOf(kind), thing]);
  },
  remove({ kind, index }) {
    editor.chosen = null;
    return setList(kind, listOf(kind).toSpliced(index, 1));
  },
};
const handles = new Handles(table, editor);
const chosenThing = () =>
  editor
    .things()
    .find(({ kind, index }) => kind === editor.chosen?.kind && index === editor.chosen.index);

function change(keys) {
  drafts.push({ ...drafts.now, ...keys });
  return redraw();
}

function redraw() {
  const { now } = drafts;
  showForms();
  showChosen();
  return queue(async () => {
    if (now !== drafts.now) return;
    const answer = await request("table", asSent()).catch(({ message }) => ({
      mistakes: [{ words: message }],
    }));
    if (now !== drafts.now) return;
    editor.mistakes = answer.mistakes;
    if (answer.pieces) {
      view = answer;
      table.show(view.setting, view.pieces);
    }
    showTray();
    showChosen();
  });
}

function showChosen() {
  const subject = chosenThing();
  const unit = view?.roster.find(({ id }) => id === subject?.thing.name);
  const element = byId("inspector");
  const shown = JSON.stringify([subject, unit?.id]);
  // It is left alone while it is the same, since a field of it may be being typed in.
  if (element.dataset.shown !== shown) fill(element, subject && inspectorOf(editor, subject, unit));
  element.dataset.shown = shown ?? "";
  const line = (mistake) => {
    const find = () => {
      editor.choose(mistake);
      if (chosenThing()) table.camera.reveal(centreOf(chosenThing().thing));
    };
    return html(
      "li",
      {},
      mistake.kind ? button(capital(mistake.words), find) : capital(mistake.words),
    );
  };
  fill(byId("mistakes"), editor.mistakes.map(line));
  handles.show();
}

function showForms() {
  const { map, game, position, photo: picture } = drafts.now;
  const named = (part) => (typeof part === "object" ? "own" : (part ?? ""));
  const values = {
    blue: named(game.armies?.[0]),
    red: named(game.armies?.[1]),
    rules: named(game.rules),
    mission: named(game.mission),
    turn: position.turn,
    to_move: position.to_move ?? "",
  };
  for (const [name, value] of Object.entries(values)) showValue(force(name), value);
  for (const [name, value] of Object.entries({
    title: map.name ?? "",
    width: map.width,
    depth: map.depth,
  })) {
    showValue(measure(name), value);
  }
  for (const [name, value] of Object.entries({
    y: -map.depth,
    width: map.width,
    height: map.depth,
  })) {
    photo.setAttribute(name, value);
  }
  if (picture && photo.getAttribute("href") !== picture) photo.setAttribute("href", picture);
  fill(table.under, picture && photo);
  byId("photo-tools").hidden = !picture;
  byId("table-undo").disabled = !drafts.canUndo;
  byId("table-redo").disabled = !drafts.canRedo;
}

function showTray() {
  const line = (unit) => {
    const index = drafts.now.units.findIndex(({ name }) => name === unit.id);
    const rank = view.roster.filter(({ side }) => side === unit.side).indexOf(unit);
    const { width, depth } = drafts.now.map;
    const across = Math.max(1, Math.floor((width - 2) / 6));
    const up = 3 + 6 * Math.floor(rank / across);
    const at = [3 + 6 * (rank % across), unit.side === 0 ? up : depth - up];
    const onclick = () =>
      index < 0
        ? editor.add("units", { name: unit.id, at })
        : editor.choose({ kind: "units", index });
    const label = [counter(unit.counter), html("span", { class: "words" }, unit.name)];
    return button(label, onclick, { "data-place": unit.id, "aria-pressed": String(index >= 0) });
  };
  fill(byId("tray"), view?.roster.map(line));
}

async function open(name) {
  let opened = { ...BLANK };
  if (name !== "blank") {
    const seeded = name in GENERATORS ? `${name}:${Math.floor(1e6 * Math.random())}` : name;
    const { has_units: _, ...draft } = await request(query("table", { name: seeded }));
    const kept = name.includes(".") && (await fetch(`/api/${query("library/photo", { name })}`));
    opened = {
      ...draft,
      file: name,
      photo: kept.status === 200 ? await dataUrlOf(await kept.blob()) : null,
    };
  }
  editor.chosen = null;
  await change(opened);
}

async function offerParts() {
  const choices = await parts();
  const own = ["own", "As it was opened"];
  const generated = Object.entries(GENERATORS).map(([name, what]) => [name, `A generated ${what}`]);
  const starts = [["", "Choose a table…"], ["blank", "A blank table"], ...generated];
  offer(measure("open"), [...starts, ...choices.of("map", "position", "scenario")], "");
  const lists = {
    blue: choices.of("army"),
    red: choices.of("army"),
    mission: choices.of("mission"),
    rules: [["", "As the armies"], ...choices.of("ruleset")],
  };
  for (const [name, pairs] of Object.entries(lists)) {
    offer(force(name), [...pairs, own]).lastChild.disabled = true;
  }
  showForms();
}

async function save() {
  const { file, photo: picture } = drafts.now;
  const upload = picture && { name: "the photograph", content: base64Of(picture) };
  const saved = await queue(() =>
    request("table/save", { draft: asSent(), opened_from: file, photo: upload }),
  );
  drafts.replace({ ...drafts.now, file: saved.name });
  await Promise.all([offerParts(), redraw()]);
  return saved;
}

function changeForces({ name, value, valueAsNumber }) {
  const { game, position, units } = drafts.now;
  if (name === "turn" || name === "to_move") {
    return change({
      position: { ...position, [name]: name === "turn" ? valueAsNumber || 1 : value || undefined },
    });
  }
  if (name === "rules" || name === "mission")
    return change({ game: { ...game, [name]: value || undefined } });
  const armies = game.armies.with(name === "blue" ? 0 : 1, value);
  editor.chosen = null;
  return change({
    game: { ...game, armies },
    units: units.filter((unit) => !unit.name.startsWith(`${name}:`)),
  });
}

function changeMeasures({ name, value }) {
  if (name === "open") {
    measure("open").value = "";
    return open(value);
  }
  const keys = name === "title" ? { name: value.trim() || undefined } : { [name]: Number(value) };
  return change({ map: { ...drafts.now.map, ...keys } });
}

function onKey(event) {
  if (byId("editor").hidden || event.target.matches("input, select") || byId("squaring").open)
    return;
  const subject = chosenThing();
  const key = event.key.toLowerCase();
  const isCommand = event.ctrlKey || event.metaKey;
  if (isCommand && (key === "z" || key === "y")) {
    byId(key === "y" || event.shiftKey ? "table-redo" : "table-undo").click();
  } else if (!subject || isCommand) {
    return;
  } else if (event.key in NUDGES) {
    editor.put(
      subject,
      moved(
        subject.thing,
        NUDGES[event.key].map((by) => by * stepOf(subject.kind)),
      ),
    );
  } else if (key === "r" && !subject.thing.at) {
    editor.put(subject, turnOf(subject));
  } else if (["delete", "backspace"].includes(key) && subject.kind !== "zones") {
    editor.remove(subject);
  } else {
    return;
  }
  event.preventDefault();
}

const clicks = {
  "table-undo": () => redraw(drafts.undo()),
  "table-redo": () => redraw(drafts.redo()),
  ruler: ({ target }) => {
    handles.isMeasuring = !handles.isMeasuring;
    target.setAttribute("aria-pressed", handles.isMeasuring);
  },
  "table-save": async () => notify(`It is in your library, as ${(await save()).name}.`),
  "table-export": async () => exportFile((await save()).name),
  "table-play": async () => {
    const { name, kind } = await save();
    const mission = drafts.now.map.objectives?.length > 0 ? "" : "attrition";
    location.hash = query(
      "",
      kind === "map" ? { scenario: "village", map: name, mission } : { scenario: name },
    );
  },
  "photo-remove": () => change({ photo: null }),
};
const listen = (id, kind, handle) => byId(id).addEventListener(kind, reporting(handle));
for (const [id, handle] of Object.entries(clicks)) listen(id, "click", handle);
for (const id of ["measures", "forces-of"]) listen(id, "submit", (event) => event.preventDefault());
listen("measures", "change", ({ target }) => changeMeasures(target));
listen("forces-of", "change", ({ target }) => changeForces(target));
listen("opacity", "input", ({ target }) => photo.setAttribute("opacity", target.value));
listen("photo-file", "change", async ({ target }) => {
  const [file] = target.files;
  target.value = "";
  const picture = file && (await squareUp(file, view.setting.size));
  if (picture) await change({ photo: picture });
});
addEventListener("keydown", onKey);
tabbed(byId("editor-tabs"), (name) => {
  tab = name;
  editor.chosen = null;
  redraw();
});

const adder = (name) =>
  button(
    [html("i", { class: `swatch ${name}` }), spaced(name)],
    () => editor.add(...made(name, snap(table.camera.centre, 2))),
    { "data-make": name },
  );
fill(
  byId("terrain"),
  html(
    "p",
    { class: "caveat" },
    "Click to add, and then drag it into place. Drag a zone by its dashed edge.",
  ),
  html("div", { class: "palette" }, ["building", "objective", ...AREAS, ...LINES].map(adder)),
);

export async function openEditor(keys) {
  await offerParts();
  await (keys.open ? open(keys.open) : redraw());
}
