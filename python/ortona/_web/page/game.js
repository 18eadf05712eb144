// A game in progress: sends each decision, and shows the view that comes back.

import { complain, notify, query, reporting, request } from "./api.js";
import { showDebrief } from "./debrief.js";
import { byId, fill, isTyping } from "./dom.js";
import { allowDragging } from "./dragging.js";
import { hint } from "./hints.js";
import { allowLookingBack } from "./history.js";
import { showStandings } from "./parts.js";
import { Picker } from "./picker.js";
import { recall, remember } from "./prefs.js";
import { focusPrompt, showPrompt } from "./prompt.js";
import { showSidebar, showTab } from "./sidebar.js";
import { Table } from "./table.js";
import { showTip } from "./tips.js";

const table = new Table(byId("board"));
const downloads = [byId("save"), byId("export")];
let timer;

// What the other modules may know and do.
export const game = {
  id: null,
  view: null,
  past: null, // The earlier moment that is on show.
  isBusy: false,
  isPaused: false,
  isCorrecting: false, // The next counter that is dragged is being put right.
  ask: (name, keys = {}) => request(query(`games/${game.id}/${name}`, keys)),
  // Resolves to whether the server took it.
  async send(route, body = {}) {
    if (game.isBusy) return false;
    const { id } = game;
    clearTimeout(timer);
    setBusy(true);
    const reload = async (error) => {
      complain(error);
      game.isPaused ||= route === "advance" && error.status !== 409;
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
    if (isTaken && route !== "advance")
      Object.assign(game, { isPaused: false, isCorrecting: false });
    if (isTaken && ["act", "drag"].includes(route)) showTab("play", { ifHidden: true });
    setBusy(false);
    game.show(view);
    return isTaken;
  },
  act(action) {
    const repeats = Boolean(byId("repeats")?.checked);
    return game.send("act", { action, repeats });
  },
  pause(isPaused) {
    game.isPaused = isPaused;
    if (!game.isBusy) game.show();
  },
  // An agent's move waits for a click, where there are models to move first. A quick game lists
  // all the moves since the player's last entry instead.
  get waits() {
    const { view } = game;
    const hasModels = view.real_dice && !view.is_quick && view.is_between && view.latest.length > 0;
    return game.isPaused || hasModels;
  },
  show(view = game.view) {
    const hadFocus =
      document.activeElement === document.body || byId("prompt").matches(":focus-within");
    const isNew = view.revision !== game.view?.revision;
    Object.assign(game, { view, past: null });
    byId("game").classList.remove("past");
    byId("history").hidden = true;
    table.show(view.setting, view.pieces);
    if (isNew && view.storey) table.showStorey(view.storey);
    showStandings(byId("standings"), view.setting, view, view.prompt.side);
    fill(byId("hints"));
    picker.offer();
    showTip(game);
    showPrompt(game, picker);
    showDebrief(game);
    showSidebar(game, picker);
    byId("undo").disabled = !view.can_undo;
    byId("hint").disabled = view.prompt.kind !== "choice";
    for (const link of downloads) link.setAttribute("aria-disabled", Boolean(view.sealed));
    if (hadFocus) focusPrompt();
    if (isNew) picker.focus();
    letAgentsPlay();
  },
};
const picker = new Picker(table, game);
allowDragging(table, game);
allowLookingBack(table, picker, game);

function setBusy(isBusy) {
  game.isBusy = isBusy;
  byId("game").setAttribute("aria-busy", isBusy);
}

function letAgentsPlay() {
  const { view } = game;
  clearTimeout(timer);
  if (view.prompt.kind !== "agent" || game.waits) return;
  const isWatched = view.is_between && view.latest.length > 0 && !view.is_deploying;
  const wait = Number(byId("pace").value) * (isWatched && !view.is_quick ? 1 : 0.15);
  timer = setTimeout(() => game.past || game.send("advance"), wait);
}

function setAnimated(isAnimated) {
  byId("animates").checked = isAnimated;
  byId("board").classList.toggle("animated", isAnimated);
}

for (const link of downloads) {
  link.addEventListener("click", (event) => {
    if (!game.view?.sealed) return;
    event.preventDefault();
    notify(game.view.sealed);
  });
}
setAnimated(recall("animates", !matchMedia("(prefers-reduced-motion)").matches));
byId("animates").addEventListener("change", ({ target }) => {
  remember("animates", target.checked);
  setAnimated(target.checked);
});
byId("pace").value = recall("pace", byId("pace").value);
byId("pace").addEventListener("change", ({ target }) => remember("pace", target.value));
byId("undo").addEventListener("click", () => game.send("undo"));
byId("hint").addEventListener(
  "click",
  reporting(() => hint(game, picker)),
);
byId("help").addEventListener("click", () => byId("guide").showModal());
addEventListener("click", ({ target }) => {
  const isOpen = byId("more").getAttribute("aria-expanded") === "true";
  byId("more").setAttribute("aria-expanded", target === byId("more") && !isOpen);
});
addEventListener("keydown", (event) => {
  if (!game.view || game.past || isTyping(event) || document.querySelector("dialog[open]")) return;
  document.querySelector(`#game [data-key="${CSS.escape(event.key.toLowerCase())}"]`)?.click();
});

export async function openGame(id) {
  game.id = id;
  showTab("play");
  const view = await request(`games/${encodeURIComponent(id)}`);
  if (id !== game.id) return;
  byId("save").href = `/api/games/${id}/save`;
  byId("export").href = `/api/games/${id}/replay`;
  table.showStorey(1);
  table.camera.fit();
  game.show(view);
}

export function closeGame() {
  clearTimeout(timer);
  setBusy(false);
  Object.assign(game, { id: null, view: null, past: null, isPaused: false, isCorrecting: false });
}
