// Looking back through a game, an activation at a time, and playing on from there.

import { reporting, request } from "./api.js";
import { byId, drawn, fill, isTyping } from "./dom.js";
import { logLine, showStandings } from "./parts.js";

export function allowLookingBack(table, picker, game) {
  const slider = byId("moment");
  let asked = 0;

  // `marks` is the renderer's SVG, to go over the table in place of what had just happened.
  game.lookBack = async (at, marks = "") => {
    const { view } = game;
    const number = ++asked;
    slider.max = view.moments;
    slider.value = at;
    const moment = await game.ask("moment", { at: slider.value });
    if (number !== asked || view !== game.view) return;
    game.past = moment;
    byId("game").classList.add("past");
    byId("history").hidden = false;
    byId("hint").disabled = byId("undo").disabled = true;
    table.show(
      view.setting,
      moment.pieces.filter(({ key }) => !(marks && key === "traces")),
    );
    showStandings(byId("standings"), view.setting, moment);
    fill(byId("then"), !marks && moment.log.map(logLine));
    picker.offer();
    drawn(picker.advice, marks);
    picker.focusOn(marks ? picker.advice : table.traces);
  };
  game.playOn = async (moment) => {
    location.hash = (await request(`games/${game.id}/branch`, { moment })).id;
  };

  const step = reporting((by) => game.lookBack(slider.valueAsNumber + by));
  const clicks = {
    earlier: () => step(-1),
    later: () => step(1),
    present: () => game.leavePast(),
    branch: () => game.playOn(game.past.at),
    "look-back": () => game.lookBack(game.view.moments),
  };
  game.leavePast = () => game.show();
  for (const [id, handle] of Object.entries(clicks)) {
    byId(id).addEventListener("click", reporting(handle));
  }
  slider.addEventListener("input", () => step(0));
  addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && game.past && !isTyping(event)) step(by);
  });
}
