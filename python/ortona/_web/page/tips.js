// The guided start: one tip for each kind of choice, the first time that it comes.

import { button, byId, fill, html } from "./dom.js";
import { recall, remember } from "./prefs.js";

const TIPS = {
  deploy_unit: "First put your units on the table. Pick one, or let the AI deploy them all.",
  deploy_spot: "Pick a lit place in your zone. Walls, hedges and woods give cover.",
  unit: "Each unit has a die in the bag, and acts once a turn. One of yours is drawn, so pick who acts. Hint says what the AI would do.",
  order: "Fire shoots best. Advance moves and then shoots. Run goes twice as far.",
  destination:
    "Look at a lit place to see who could shoot at you there. You can also drag a counter straight to a place, or onto an enemy.",
  target:
    "Each target shows its odds. Any hit gives a pin, and a pinned unit shoots worse and may refuse its order.",
  go_down: "Going Down makes the unit harder to hit, but uses up its order for this turn.",
};
const LAST = ["unit", "order", "destination", "target"];
let current = null;

export const startTips = () => remember("tips seen", []);

export const stopTips = () => remember("tips seen", Object.keys(TIPS));

export function showTip(game) {
  const { prompt, revision, setting, real_dice } = game.view;
  const moment = `${game.id} ${revision}`;
  const seen = recall("tips seen", []);
  if (current?.moment !== moment) {
    const isDue = prompt.choice in TIPS && !seen.includes(prompt.choice) && !real_dice;
    const isOver = LAST.every((choice) => seen.includes(choice)) && prompt.choice !== "go_down";
    current = isDue && !isOver ? { moment, isFirst: seen.length === 0 } : null;
    if (current) remember("tips seen", [...seen, prompt.choice]);
  }
  byId("tip").hidden = !current;
  if (!current) return;
  const stop = () => {
    stopTips();
    current = null;
    byId("tip").hidden = true;
  };
  const aim = current.isFirst && html("b", {}, `${setting.mission} `);
  fill(
    byId("tip"),
    html("p", {}, aim, TIPS[prompt.choice]),
    button("No more tips", stop, { class: "quiet" }),
  );
}
