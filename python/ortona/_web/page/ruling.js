// The form that overrules sight, cover and range, to match the real table.

import { byId, capital, fieldsOf, offer, SIDES } from "./dom.js";

const dialog = byId("ruling");
const form = dialog.querySelector("form");
const field = fieldsOf(form);

export function askForRuling(game, target) {
  const { units, prompt } = game.view;
  const shown = units.filter((unit) => unit.position);
  const pair = (unit) => [unit.id, `${capital(SIDES[unit.side])} ${unit.name}`];
  const isShotAt = prompt.choice === "go_down";
  const firer = prompt.shot?.unit ?? (isShotAt ? prompt.other : prompt.unit);
  const offerTargets = (chosen) => {
    const { side } = shown.find(({ id }) => id === field("unit").value);
    offer(field("target"), shown.filter((unit) => unit.side !== side).map(pair), chosen);
  };
  form.reset();
  offer(
    field("unit"),
    shown.map(pair),
    firer ?? shown.find(({ side }) => side === prompt.side)?.id,
  );
  offerTargets(target ?? prompt.shot?.target ?? (isShotAt ? prompt.unit : null));
  field("unit").onchange = () => offerTargets();
  form.onsubmit = async (event) => {
    if (event.submitter?.value === "cancel") return;
    event.preventDefault();
    const cover = field("cover").value;
    const sight = cover !== "unseen";
    const isTaken = await game.send("overrule", {
      unit: field("unit").value,
      target: field("target").value,
      sight,
      ...(sight && { cover: cover || null, range: field("range").valueAsNumber || null }),
    });
    if (isTaken) dialog.close();
  };
  dialog.showModal();
}
