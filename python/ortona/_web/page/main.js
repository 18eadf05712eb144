// Shows the screen or the game that the address names.

import { complain } from "./api.js";
import { openArmy } from "./army.js";
import { byId } from "./dom.js";
import { openEditor } from "./editor.js";
import { closeGame, openGame } from "./game.js";
import { openLibrary } from "./library.js";
import { openLobby } from "./lobby.js";

const SCREENS = {
  "": ["lobby", openLobby],
  army: ["army", openArmy],
  table: ["editor", openEditor],
  library: ["library", openLibrary],
};

async function route() {
  const [name, keys] = location.hash.slice(1).split("?");
  const [shown, open] = Object.hasOwn(SCREENS, name)
    ? SCREENS[name]
    : ["game", () => openGame(name)];
  closeGame();
  byId("notice").togglePopover(false);
  for (const id of ["game", ...Object.values(SCREENS).map(([id]) => id)]) {
    byId(id).hidden = id !== shown;
  }
  byId("masthead").hidden = shown === "game";
  for (const link of document.querySelectorAll("#masthead a")) {
    link.setAttribute("aria-current", link.getAttribute("href") === `#${name}` && "page");
  }
  // What a screen is to open is used once, so that a reload does not open it over later work.
  if (keys) history.replaceState(null, "", `#${name}`);
  try {
    await open(Object.fromEntries(new URLSearchParams(keys)));
  } catch (error) {
    complain(error);
    if (shown === "game" && error.status) location.hash = "";
  }
}

addEventListener("hashchange", route);
route();
