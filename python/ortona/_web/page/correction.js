// The form that puts a unit right, to match the real table.

import { notify } from "./api.js";
import { byId, FACINGS, fieldsOf, fill, offer, spaced } from "./dom.js";

const dialog = byId("correction");
const field = fieldsOf(dialog.querySelector("form"));
offer(
  field("facing"),
  FACINGS.map((name) => [name, spaced(name)]),
);

export function askForCorrection(game, picker, unit) {
  const [east, north] = unit.position ?? ["", ""];
  const now = { ...unit, east, north, storey: unit.storey ?? "", facing: unit.facing ?? "" };
  const names = ["figures", "pins", "east", "north", "storey", "facing"];
  for (const name of names) field(name).value = now[name];
  field("figures").max = unit.starting_figures;
  field("facing").parentElement.hidden = !unit.facing;
  fill(dialog.querySelector("h2"), `Correct ${unit.name}`);

  byId("on-table").onclick = () => {
    dialog.close();
    notify(`Click where ${unit.name} stands.`);
    picker.askForPlace((at, storey) => {
      [field("east").value, field("north").value] = at.map((part) => part.toFixed(1));
      field("storey").value = storey ?? "";
      dialog.showModal();
    });
  };
  dialog.querySelector("form").onsubmit = async (event) => {
    if (event.submitter?.value === "cancel") return;
    event.preventDefault();
    const number = (name) => (field(name).value === "" ? null : field(name).valueAsNumber);
    const moves = ["east", "north", "storey"].some((name) => field(name).value !== `${now[name]}`);
    const isTaken = await game.send("correct", {
      unit: unit.id,
      figures: number("figures"),
      pins: number("pins"),
      facing: field("facing").value || null,
      ...(moves && { at: [number("east"), number("north")], storey: number("storey") }),
    });
    if (isTaken) dialog.close();
  };
  dialog.showModal();
}
