// The replay viewer. Each frame is the table after one activation.

import { drawChart } from "./chart.js";
import { byId, capital, drawn, fill, html, isTyping, percent, SIDES } from "./dom.js";
import { badge, briefing, logLine, optionLine, showStandings } from "./parts.js";
import { Table } from "./table.js";

const SWINGS = 5;
const FRAME_MILLISECONDS = 1100;

const { setting, frames, pieces, adviser, problem } = JSON.parse(byId("replay").textContent);
const table = new Table(byId("board"));
byId("board").classList.toggle("animated", !matchMedia("(prefers-reduced-motion)").matches);
const scrubber = byId("scrubber");
const swingOf = ({ verdict }) => verdict.choice + verdict.luck;
const points = (change) => `${change < 0 ? "−" : "+"}${Math.abs(100 * change).toFixed(0)}`;

let known = frames.find((frame) => frame.verdict)?.verdict.before ?? 0.5;
const chances = frames.map((frame) => {
  if (frame.verdict) known = frame.verdict.before + swingOf(frame);
  return known;
});
const moveCursor = drawChart(byId("chart"), frames, chances);
let timer = null;

function split(verdict, side) {
  const sign = side === 0 ? 1 : -1;
  return `choice ${points(sign * verdict.choice)}, luck ${points(sign * verdict.luck)}`;
}

function showVerdict(verdict) {
  drawn(table.over, "");
  byId("weighed").hidden = !verdict;
  if (!verdict) return;
  const line = (option, index) => {
    const show = () => drawn(table.over, option.svg);
    const prior = ` First impression ${percent(option.prior)}.`;
    const isPlayed = index === verdict.played;
    const properties = { type: "button", class: isPlayed && "played" };
    const handlers = { onpointerenter: show, onfocus: show };
    const parts = optionLine(option, index, [prior, isPlayed && html("em", {}, " Played.")]);
    return html("button", { ...properties, ...handlers }, parts);
  };
  fill(byId("options"), verdict.options.map(line));
  fill(byId("split"), `For ${SIDES[verdict.side]}: ${split(verdict, verdict.side)}.`);
}

function show(wanted) {
  const number = Math.min(Math.max(wanted, 0), frames.length - 1);
  const frame = frames[number];
  scrubber.value = number;
  table.show(
    setting,
    frame.pieces.map((index) => pieces[index]),
  );
  if (frame.storey) table.showStorey(frame.storey);
  showStandings(byId("standings"), setting, frame, frame.verdict?.side);
  fill(byId("log"), frame.log.map(logLine));
  fill(byId("place"), `${number + 1} of ${frames.length}`);
  fill(byId("chance"), problem || `Blue's winning chance: ${percent(chances[number])}`);
  showVerdict(frame.verdict);
  moveCursor(number);
  if (number === frames.length - 1) setPlaying(false);
}

function setPlaying(isPlaying) {
  clearInterval(timer);
  timer = isPlaying ? setInterval(() => step(1), FRAME_MILLISECONDS) : null;
  fill(byId("play"), isPlaying ? "Pause" : "Play");
}

function step(by) {
  show(scrubber.valueAsNumber + by);
}

function swingLine(frame) {
  const { verdict } = frame;
  const gainer = swingOf(frame) > 0 ? 0 : 1;
  const detail = `${capital(SIDES[gainer])} ${points(Math.abs(swingOf(frame)))}`;
  return html(
    "button",
    { type: "button", onclick: () => show(frames.indexOf(frame)) },
    badge(verdict.side),
    html(
      "span",
      { class: "words" },
      `Turn ${frame.turn}: ${verdict.options[verdict.played].text}`,
      html("small", {}, `${detail}: ${split(verdict, gainer)}`),
    ),
  );
}

const swings = frames
  .filter((frame) => frame.verdict)
  .sort((a, b) => Math.abs(swingOf(b)) - Math.abs(swingOf(a)));
fill(byId("swings"), swings.slice(0, SWINGS).map(swingLine));
fill(byId("name"), setting.name);
fill(byId("adviser"), adviser);
fill(byId("briefing"), briefing(setting), drawn(html("div"), setting.key));
for (const element of document.querySelectorAll(".judged")) element.hidden = swings.length === 0;

scrubber.max = frames.length - 1;
scrubber.addEventListener("input", () => step(0));
byId("previous").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
byId("play").addEventListener("click", () => setPlaying(!timer));
byId("options").addEventListener("pointerleave", () => drawn(table.over, ""));
byId("chart").addEventListener("click", (event) => {
  const { left, width } = byId("chart").getBoundingClientRect();
  show(Math.round(((event.clientX - left) / width) * (frames.length - 1)));
});
addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && !isTyping(event)) step(by);
});
show(frames.findLastIndex((frame) => frame.turn === 0));
