// Requests to the server. A failure throws an error with the server's own words.

import { byId, fill } from "./dom.js";

const NOTICE_MILLISECONDS = 7000;

export async function request(path, body, method = body ? "POST" : "GET") {
  const headers = { "content-type": "application/json" };
  const response = await fetch(`/api/${path}`, {
    method,
    headers,
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Error("the server does not answer. Start “ortona play” again: the game is kept");
  });
  const answer = await response.json().catch(() => ({ error: "the server has met a fault" }));
  if (response.ok) return answer;
  throw Object.assign(new Error(answer.error ?? answer.detail), { status: response.status });
}

let timer;

export function notify(message) {
  const notice = fill(byId("notice"), message);
  notice.showPopover();
  clearTimeout(timer);
  timer = setTimeout(() => notice.hidePopover(), NOTICE_MILLISECONDS);
}

export function complain(error) {
  notify(error.message);
}
