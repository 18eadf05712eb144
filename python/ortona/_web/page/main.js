// Shows the game that the address names, or else the lobby.

import { complain } from "./api.js";
import { byId } from "./dom.js";
import { closeGame, openGame } from "./game.js";
import { openLobby } from "./lobby.js";

async function route() {
  const id = location.hash.slice(1);
  closeGame();
  byId("lobby").hidden = Boolean(id);
  byId("game").hidden = !id;
  try {
    await (id ? openGame(id) : openLobby());
  } catch (error) {
    complain(error);
    if (id && error.status) location.hash = "";
  }
}

addEventListener("hashchange", route);
route();
