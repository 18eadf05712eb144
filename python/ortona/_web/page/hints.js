// The adviser's options, each of which can be played by a click.

import { button, byId, drawn, fill, html } from "./dom.js";
import { optionLine } from "./parts.js";
import { showTab } from "./sidebar.js";

async function follow(game, actions) {
  const { prompt: first } = game.view;
  for (const action of actions) {
    const { prompt } = game.view;
    const isOpen = prompt.options?.some((option) => option.action === action && !option.why);
    if (isOpen && prompt.side === first.side && !(await game.act(action))) return;
    if (isOpen && game.view.is_between) return;
  }
}

export async function hint(game, picker) {
  const { view } = game;
  showTab("play", { ifHidden: true });
  fill(byId("hints"), html("p", { class: "thinking" }, "Weighing the options"));
  const options = await game.ask("hint").finally(() => fill(byId("hints")));
  if (view !== game.view) return;
  const arrows = (shown) => drawn(picker.advice, shown.map((option) => option.svg).join(""));
  const line = (option, index) => {
    const show = () => arrows([option]);
    const more = { title: "Play this", onpointerenter: show, onfocus: show };
    return button(optionLine(option, index), () => follow(game, option.actions), more);
  };
  fill(byId("hints"), options.map(line));
  byId("asking").scrollTo(0, 0);
  arrows(options.toReversed());
  picker.focusOn(picker.advice);
}
