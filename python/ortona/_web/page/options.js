// The form for one unit of an army.

import { button, capital, html, offer } from "./dom.js";

const QUALITIES = ["inexperienced", "regular", "veteran"].map((it) => [it, capital(it)]);

// `change` takes a function from the unit's latest options to what is asked of the server.
export function optionsOf(options, abilities, kept, change) {
  const set = (key, value) => change(() => ({ changes: { [key]: value } }));
  const labelled = (label, control) => html("label", {}, label, control);
  const select = (label, key, pairs) => {
    const onchange = ({ target }) => set(key, target.value || null);
    return labelled(
      label,
      offer(html("select", { onchange, "aria-label": label }), pairs, options[key]),
    );
  };
  const check = (label, checked, onchange) => {
    const input = html("input", { type: "checkbox", checked, onchange, "aria-label": label });
    return html("label", { class: "check" }, input, label);
  };
  const flag = (label, key) =>
    key in options && check(label, options[key], ({ target }) => set(key, target.checked));
  const stepper = (label, value, [least, most], changesBy) => {
    const step = (sign, by, word) =>
      button(sign, () => change((now) => ({ changes: changesBy(now, by) })), {
        "aria-label": `${word}: ${label}`,
        disabled: value + by < least || value + by > most,
      });
    const parts = [step("−", -1, "Fewer"), html("b", {}, String(value)), step("+", 1, "More")];
    return html("div", { class: "stepper" }, html("span", { class: "words" }, label), parts);
  };

  const countOf = (swap, weapon) =>
    swap.filter((it) => it.weapon === weapon).reduce((sum, it) => sum + (it.count ?? 1), 0);
  const swapper = ([weapon, label]) =>
    stepper(`Extra ${label}`, countOf(options.swap, weapon), [0, options.men], ({ swap }, by) => {
      const count = countOf(swap, weapon) + by;
      const own = { ...swap.find((it) => it.weapon === weapon), weapon, count };
      return { swap: [...swap.filter((it) => it.weapon !== weapon), ...(count > 0 ? [own] : [])] };
    });

  const known = new Map(abilities.map((it) => [it.id, it]));
  const trait = (name) =>
    button(
      `${known.get(name)?.name ?? name} ✕`,
      () =>
        set(
          "traits",
          options.traits.filter((it) => it !== name),
        ),
      {
        class: "quiet",
        title: known.get(name)?.effect,
      },
    );
  const more = abilities
    .filter(({ id }) => !options.traits.includes(id))
    .map(({ id, name, price }) => [id, price === "-" ? name : `${name} (${price})`]);
  const addTrait = ({ target }) => set("traits", [...options.traits, target.value]);
  const rename = ({ target }) => set("name", target.value.trim() || null);
  const keep = ({ target }) => kept[target.checked ? "add" : "delete"](options.name);
  return html(
    "div",
    { class: "fields unit-options" },
    labelled("Name", html("input", { value: options.name, maxlength: 60, onchange: rename })),
    select("Quality", "quality", QUALITIES),
    options.sizes && [
      stepper("Men", options.men, options.sizes, ({ men }, by) => ({ men: men + by })),
      options.weapons.map(swapper),
    ],
    flag("Anti-tank grenades", "anti_tank_grenades"),
    flag("Spotter", "spotter"),
    options.carriers &&
      select("Starts aboard", "aboard", [
        ["", "Nothing"],
        ...options.carriers.map((it) => [it, it]),
      ]),
    labelled(
      "Add a special rule",
      offer(html("select", { onchange: addTrait }), [["", "Choose…"], ...more]),
    ),
    check("Keep it when improving", kept.has(options.name), keep),
    html(
      "div",
      { class: "row wide" },
      options.traits.filter((it) => typeof it === "string").map(trait),
      html("span", { class: "words" }),
      button("Copy", () => change(() => ({ copies: 2 }))),
      button("Remove", () => change(() => ({ copies: 0 }))),
    ),
  );
}
