// The player's files: listing them, adding to them, and the screen that shows them.

import { query, reporting, request } from "./api.js";
import { button, byId, fill, html } from "./dom.js";

const MOST_BYTES = 4 << 20;
const SHELVES = {
  Armies: ["army"],
  Tables: ["map"],
  "Scenarios and positions": ["scenario", "position"],
};
let shipped;

export const titleOf = (name) => name.replace(/\.toml$/i, "");

// Resolves to what is shipped, with `of(kinds)`: the pairs of a name and a label for a select.
export async function parts() {
  shipped ??= await request("choices");
  const { files } = await request("library");
  const own = (kinds) => files.filter(({ kind }) => kinds.includes(kind));
  const of = (...kinds) => [
    ...own(kinds).map(({ name }) => [name, `★ ${titleOf(name)}`]),
    ...shipped[kinds[0]],
  ];
  return { ...shipped, of };
}

export function dataUrlOf(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

export const base64Of = (url) => url.split("base64,")[1] ?? "";

// Takes the files out of an input, and resolves to the name and kind of each in the library.
export async function addFiles(input) {
  const files = [...input.files];
  input.value = "";
  const added = [];
  for (const file of files) {
    if (file.size > MOST_BYTES)
      throw new Error(`${file.name}: it is larger than the limit of 4 MB`);
    const upload = { name: file.name, content: base64Of(await dataUrlOf(file)) };
    const ask = (error) => {
      if (error.status !== 409) throw error;
      const replaces = confirm(`Replace the ${file.name} in your library? Cancel keeps both.`);
      return request("library", { ...upload, clash: replaces ? "replace" : "keep" });
    };
    added.push(await request("library", upload).catch(ask));
  }
  return added;
}

export async function exportFile(name) {
  const href = `/api/${query("library/export", { name })}`;
  const response = await fetch(href);
  if (!response.ok) throw new Error((await response.json()).error);
  html("a", { href, download: true }).click();
}

function line({ name, kind, saved }) {
  const link = (label, screen, keys) =>
    html("a", { class: "button", href: `#${query(screen, keys)}` }, label);
  const slot = { army: "blue", map: "map", scenario: "scenario", position: "scenario" }[kind];
  const remove = async () => {
    if (!confirm(`Delete ${name} from your library?`)) return;
    await request(query("library", { name }), null, "DELETE");
    await openLibrary();
  };
  const when = new Date(1000 * saved).toLocaleString();
  return html(
    "li",
    {},
    html("b", { class: "words" }, titleOf(name), html("small", {}, `${kind}, ${when}`)),
    html(
      "div",
      {},
      slot && link("Play", "", { [slot]: name }),
      slot && link("Edit", kind === "army" ? "army" : "table", { open: name }),
      button(
        "Export",
        reporting(() => exportFile(name)),
      ),
      button("Delete", reporting(remove)),
    ),
  );
}

export async function openLibrary() {
  const { files, folder } = await request("library");
  const shelf = (title, some) => [
    html("h2", {}, title),
    html("ul", { class: "shelf" }, some.map(line)),
    some.length === 0 && html("p", { class: "caveat" }, "None yet."),
  ];
  const others = files.filter(({ kind }) => !Object.values(SHELVES).flat().includes(kind));
  fill(
    byId("shelves"),
    Object.entries(SHELVES).map(([title, kinds]) =>
      shelf(
        title,
        files.filter(({ kind }) => kinds.includes(kind)),
      ),
    ),
    others.length > 0 && shelf("Other parts", others),
  );
  fill(byId("folder"), `These are files in ${folder}, which the command line reads too.`);
}

byId("library-files").addEventListener(
  "change",
  reporting(({ target }) => addFiles(target).finally(openLibrary)),
);
