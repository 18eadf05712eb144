// The game inside a notebook's frame. Its requests go to the kernel, by way of widget.js.

import { carryBy, reporting } from "./api.js";
import { byId } from "./dom.js";
import { closeGame, game, openGame } from "./game.js";
import { stopTips } from "./tips.js";

const awaited = new Map();
let sent = 0;

function carry(path, body) {
  const id = ++sent;
  parent.postMessage({ id, path, body }, "*");
  return new Promise((resolve) => awaited.set(id, resolve));
}

// The kernel says where the table is, when it first answers and whenever Python changes that.
async function open() {
  closeGame();
  await openGame("notebook");
  if (game.view?.looks_at != null) await game.lookBack(game.view.looks_at);
}

addEventListener("message", ({ data, source }) => {
  if (source !== parent) return;
  if (data.id === undefined) return reporting(open)();
  awaited.get(data.id)?.([data.status, data.answer]);
  awaited.delete(data.id);
});
carryBy(carry);
game.playOn = (moment) => carry("games/notebook/branch", { moment });
game.leavePast = () => carry("games/notebook/present", {});
stopTips();
document.body.classList.add("embedded");
byId("game").hidden = false;
reporting(open)();
