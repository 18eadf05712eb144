// A game in progress: sends each decision, and shows the view that comes back.

import { complain, notify, request } from "./api.js";
import { byId, drawn, fill, html, isTyping } from "./dom.js";
import { optionLine, showStandings } from "./parts.js";
import { Picker } from "./picker.js";
import { focusPrompt, showPrompt } from "./prompt.js";
import { showSidebar } from "./sidebar.js";
import { Table } from "./table.js";

const table = new Table(byId("board"));
const downloads = [byId("save"), byId("export")];
let timer;

// What the other modules may know and do.
const game = {
  id: null,
  view: null,
  isBusy: false,
  isPaused: false,
  // Resolves to whether the server took it.
  async send(route, body = {}) {
    if (game.isBusy) return false;
    const { id } = game;
    clearTimeout(timer);
    setBusy(true);
    const reload = async (error) => {
      complain(error);
      game.isPaused = error.status !== 409;
      return request(`games/${id}`).catch(() => game.view);
    };
    const before = game.view.revision;
    let isTaken = true;
    const view = await request(`games/${id}/${route}`, { revision: before, ...body }).catch(
      (error) => {
        isTaken = false;
        return reload(error);
      },
    );
    if (id !== game.id) return false;
    if (isTaken && route !== "advance") game.isPaused = false;
    setBusy(false);
    show(view);
    return isTaken;
  },
  act: (action) => game.send("act", { action }),
  pause(isPaused) {
    game.isPaused = isPaused;
    if (!game.isBusy) show(game.view);
  },
  // An agent's move waits for a click, where there are models to move first.
  get waits() {
    const { view } = game;
    return game.isPaused || (view.real_dice && view.is_between && view.latest.length > 0);
  },
};
const picker = new Picker(table, game);

function setBusy(isBusy) {
  game.isBusy = isBusy;
  byId("game").setAttribute("aria-busy", isBusy);
}

function show(view) {
  const hadFocus =
    document.activeElement === document.body || byId("prompt").matches(":focus-within");
  const isNew = view.revision !== game.view?.revision;
  game.view = view;
  table.show(view.setting, view.pieces);
  if (isNew && view.storey) table.showStorey(view.storey);
  showStandings(byId("standings"), view.setting, view, view.prompt.side);
  fill(byId("hints"));
  picker.offer();
  showPrompt(game, picker);
  showSidebar(game, picker);
  byId("undo").disabled = !view.can_undo;
  byId("hint").disabled = view.prompt.kind !== "choice";
  for (const link of downloads) link.setAttribute("aria-disabled", Boolean(view.sealed));
  if (hadFocus) focusPrompt();
  clearTimeout(timer);
  if (view.prompt.kind === "agent" && !game.waits) {
    const isWatched = view.is_between && view.latest.length > 0 && !view.is_deploying;
    const wait = Number(byId("pace").value) * (isWatched ? 1 : 0.15);
    timer = setTimeout(() => game.send("advance"), wait);
  }
}

async function follow(actions) {
  const { prompt: first } = game.view;
  for (const action of actions) {
    const { prompt } = game.view;
    const isOpen = prompt.options?.some((option) => option.action === action && !option.why);
    if (isOpen && prompt.side === first.side && !(await game.act(action))) return;
    if (isOpen && game.view.is_between) return;
  }
}

async function hint() {
  const { id, view } = game;
  fill(byId("hints"), html("p", { class: "thinking" }, "Weighing the options"));
  const options = await request(`games/${id}/hint`, { revision: view.revision });
  if (view !== game.view) return;
  const arrows = (shown) => drawn(picker.advice, shown.map((option) => option.svg ?? "").join(""));
  const line = (option, index) => {
    const onclick = () => follow(option.actions);
    const handlers = { onpointerenter: () => arrows([option]), onfocus: () => arrows([option]) };
    const properties = { type: "button", title: "Play this", onclick, ...handlers };
    return html("button", properties, optionLine(option, index));
  };
  fill(byId("hints"), options.map(line));
  arrows(options.toReversed());
}

for (const link of downloads) {
  link.addEventListener("click", (event) => {
    if (!game.view?.sealed) return;
    event.preventDefault();
    notify(game.view.sealed);
  });
}
byId("undo").addEventListener("click", () => game.send("undo"));
byId("hint").addEventListener("click", () => hint().catch(complain));
byId("help").addEventListener("click", () => byId("guide").showModal());
addEventListener("keydown", (event) => {
  if (!game.view || isTyping(event) || document.querySelector("dialog[open]")) return;
  const button = document.querySelector(
    `#game [data-key="${CSS.escape(event.key.toLowerCase())}"]`,
  );
  button?.click();
});

export async function openGame(id) {
  game.id = id;
  const view = await request(`games/${encodeURIComponent(id)}`);
  if (id !== game.id) return;
  byId("save").href = `/api/games/${id}/save`;
  byId("export").href = `/api/games/${id}/replay`;
  table.showStorey(1);
  show(view);
  table.camera.fit();
}

export function closeGame() {
  clearTimeout(timer);
  setBusy(false);
  Object.assign(game, { id: null, view: null, isPaused: false });
}
