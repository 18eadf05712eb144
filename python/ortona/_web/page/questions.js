// Comparing and improving a list: starting the job, its progress, and its answer.

import { reporting, request } from "./api.js";
import { button, byId, capital, fieldsOf, fill, html, percent } from "./dom.js";
import { titleOf } from "./library.js";

const POLL_MILLISECONDS = 600;

// `subject` gives the list to ask about, and `open` shows a list of the library. Returns a
// function that shows the latest answer.
export function allowQuestions(subject, open) {
  const form = byId("asked");
  const field = fieldsOf(form);
  const bar = html("progress", { "aria-label": "Progress" });
  const stage = html("span", { class: "words" });
  const stop = reporting(async () => show(await request("job", null, "DELETE")));
  const running = [bar, html("div", { class: "row" }, stage, button("Stop", stop))];
  let timer;

  function show(job) {
    clearTimeout(timer);
    const isRunning = job.state === "running";
    for (const it of form.querySelectorAll("button")) it.disabled = isRunning;
    if (!isRunning) return fill(byId("answer"), answerOf(job, open));
    bar.value = job.share;
    fill(stage, `${capital(job.stage)}, ${percent(job.share)}. You can play meanwhile.`);
    if (!bar.isConnected) fill(byId("answer"), running);
    if (!byId("army").hidden) timer = setTimeout(poll, POLL_MILLISECONDS);
  }
  const poll = reporting(async () => show(await request("job")));

  async function start(event) {
    event.preventDefault();
    const asked = {
      question: event.submitter.value,
      against: field("against").value || null,
      minutes: field("minutes").valueAsNumber,
      most_changes: field("most").valueAsNumber || null,
    };
    show(await request("job", { ...subject(), ...asked }));
  }
  form.addEventListener("submit", reporting(start));
  return poll;
}

function answerOf({ state, error, title, verdict, sections, caveats, saved }, open) {
  const fault = error && html("p", { class: "why" }, capital(error));
  if (state !== "done") return fault || (state === "stopped" && html("p", {}, "Stopped."));
  const row = (cells, index) =>
    html(
      "tr",
      { class: index === 0 && "head" },
      cells.map((it) => html("td", {}, String(it))),
    );
  const section = ({ title, rows }) =>
    html(
      "details",
      {},
      html("summary", {}, title),
      html("table", { class: "figures" }, rows.map(row)),
    );
  return [
    html("h3", {}, title),
    verdict.map((line) => html("p", {}, line)),
    fault,
    saved &&
      button(
        `Open “${titleOf(saved)}”`,
        reporting(() => open(saved)),
        { class: "primary" },
      ),
    sections.map(section),
    caveats.map((line) => html("p", { class: "caveat" }, line)),
  ];
}
