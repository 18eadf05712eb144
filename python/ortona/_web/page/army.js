// Building an army. The server makes each change, and says what the list then costs.

import { notify, query, reporting, request } from "./api.js";
import { button, byId, capital, fieldsOf, fill, html, offer, showValue } from "./dom.js";
import { Drafts, inTurn } from "./drafts.js";
import { addFiles, exportFile, parts } from "./library.js";
import { optionsOf } from "./options.js";
import { counter } from "./parts.js";
import { allowQuestions } from "./questions.js";

const BLANK = { army: { edition: 3, units: [] }, file: null };
const NEW = "new";

const field = fieldsOf(byId("army-head"));
const drafts = new Drafts("army", BLANK);
const queue = inTurn(byId("army"));
const kept = new Set(); // The names of units that `improve` must leave alone.
let stock = { key: null, units: [], abilities: [] };
let view = null;

// `keys` may be a function, which is called when its turn comes.
const edit = reporting((keys = {}, file = undefined) =>
  queue(async () => {
    try {
      const asked = typeof keys === "function" ? keys() : keys;
      view = await request("army", { army: drafts.now.army, ...asked });
      drafts.push({ army: view.army, file: file === undefined ? drafts.now.file : file });
    } finally {
      if (view) await show();
    }
  }),
);

async function show() {
  const { army, price, dice, faults, units, unmodelled } = view;
  showValue(field("title"), army.name ?? "");
  field("edition").value = army.edition ?? 1;
  field("nation").value = army.nation?.toLowerCase() ?? "";
  field("nation").value ||= "";
  const total = (value, label, kind) => html("p", { class: kind }, html("b", {}, value), label);
  const verdict = faults.length > 0 ? ["Not legal", "", "illegal"] : ["Legal", "", "legal-list"];
  fill(
    byId("totals"),
    total(price, " points"),
    total(String(dice), " order dice"),
    total(...verdict),
  );
  fill(
    byId("faults"),
    faults.map((fault) => html("li", { class: "why" }, `${capital(fault)}.`)),
    unmodelled.map((rule) => html("li", { class: "caveat" }, `Not modelled: ${rule}`)),
  );
  await showStock();
  const focused = byId("roster").querySelector(":focus")?.getAttribute("aria-label");
  fill(byId("roster"), units.map(unitLine));
  if (focused)
    byId("roster")
      .querySelector(`[aria-label="${CSS.escape(focused)}"]`)
      ?.focus();
  byId("army-undo").disabled = !drafts.canUndo;
}

const described = (unit) => [
  counter(unit.counter),
  html("span", { class: "words" }, unit.name, html("small", {}, unit.kit)),
  html("b", {}, unit.points),
];

function unitLine(unit, index) {
  const isChosen = index === view.chosen;
  const change = (keys) => edit(() => ({ unit: index, ...keys(view.options) }));
  const toggle = () => edit({ unit: isChosen ? null : index });
  return html(
    "li",
    {},
    button(described(unit), toggle, { "aria-expanded": String(isChosen) }),
    isChosen && optionsOf(view.options, stock.abilities, kept, change),
  );
}

async function showStock() {
  const keys = { edition: field("edition").value };
  if (field("nation").value) keys.nation = field("nation").value;
  const key = query("catalogue", keys);
  if (stock.key === key) return;
  stock = { key, ...(await request(key)) };
  search();
}

function search() {
  const words = byId("search").value.toLowerCase().split(" ");
  const has = (unit) =>
    words.every((word) => `${unit.name} ${unit.role} ${unit.kit}`.toLowerCase().includes(word));
  const line = (unit) =>
    button(described(unit), () => edit({ add: unit.id }), { "data-add": unit.id });
  const groups = Map.groupBy(stock.units.filter(has), ({ role }) => role);
  fill(
    byId("stock"),
    [...groups].map(([role, units]) => [
      html("h3", {}, role),
      html("div", { class: "options" }, units.map(line)),
    ]),
    groups.size === 0 && html("p", { class: "caveat" }, "No unit has all those words."),
  );
}

async function offerLists() {
  const choices = await parts();
  const lists = choices.of("army");
  offer(field("nation"), [["", "Any"], ...choices.nation]);
  offer(field("open"), [["", "Choose a list…"], [NEW, "An empty list"], ...lists], "");
  offer(byId("asked").elements.against, [["", "Generated lists (to improve)"], ...lists]);
}

const open = (name) => edit({ army: name === NEW ? BLANK.army : name }, name === NEW ? null : name);

function save() {
  return queue(async () => {
    const army = { name: "My platoon", ...drafts.now.army };
    const { name } = await request("army/save", { army, opened_from: drafts.now.file });
    drafts.replace({ army, file: name });
    await offerLists();
    return name;
  });
}

const changes = {
  title: (name) => edit(() => ({ army: { ...drafts.now.army, name: name.trim() || undefined } })),
  edition: (edition) => edit({ edition: Number(edition) }),
  nation: (nation) =>
    edit(nation ? { nation } : { army: { ...drafts.now.army, nation: undefined, traits: [] } }),
  open: (name) => {
    field("open").value = "";
    return open(name);
  },
};
const clicks = {
  "army-save": async () => notify(`It is in your library, as ${await save()}.`),
  "army-export": async () => exportFile(await save()),
  "army-play": async () => {
    location.hash = query("", { blue: await save() });
  },
  "army-undo": () =>
    edit(() => {
      drafts.undo();
      return { army: drafts.now.army };
    }),
};
for (const [id, handle] of Object.entries(clicks)) {
  byId(id).addEventListener("click", reporting(handle));
}
byId("army-head").addEventListener("change", ({ target }) => changes[target.name](target.value));
byId("army-head").addEventListener("submit", (event) => event.preventDefault());
byId("search").addEventListener("input", search);
byId("army-file").addEventListener(
  "change",
  reporting(async ({ target }) => {
    const [added] = await addFiles(target);
    await offerLists();
    if (added) await open(added.name);
  }),
);
const showAnswer = allowQuestions(
  () => ({
    army: drafts.now.army,
    keep: view.units.map(({ name }) => name).filter((it) => kept.has(it)),
  }),
  (name) => offerLists().then(() => open(name)),
);

export async function openArmy(keys) {
  await offerLists();
  await (keys.open ? open(keys.open) : edit());
  if (!view) await open(NEW);
  await showAnswer();
}
