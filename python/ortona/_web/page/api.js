// Requests to the server. A failure throws an error with the server's own words.

import { byId, fill } from "./dom.js";

const NOTICE_MILLISECONDS = 7000;

// Each resolves to a status and an answer. A notebook's widget has its own.
let carry = async (path, body, method) => {
  const headers = { "content-type": "application/json" };
  const response = await fetch(`/api/${path}`, {
    method,
    headers,
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Error("the server does not answer. Start “ortona play” again: your work is kept");
  });
  const fault = { error: "the server has met a fault" };
  return [response.status, await response.json().catch(() => fault)];
};

export function carryBy(carrier) {
  carry = carrier;
}

export async function request(path, body, method = body ? "POST" : "GET") {
  const [status, answer] = await carry(path, body, method);
  if (status < 400) return answer;
  throw Object.assign(new Error(answer.error ?? answer.detail), { status });
}

export const query = (path, keys) => `${path}?${new URLSearchParams(keys)}`;

let timer;

export function notify(message) {
  const notice = fill(byId("notice"), message);
  notice.togglePopover(false); // So that it comes above a dialog that has opened since.
  notice.showPopover();
  clearTimeout(timer);
  timer = setTimeout(() => notice.hidePopover(), NOTICE_MILLISECONDS);
}

export function complain(error) {
  notify(error.message);
}

// An event's handler, whose failure is shown to the player.
export const reporting =
  (handle) =>
  async (...given) => {
    try {
      await handle(...given);
    } catch (error) {
      complain(error);
    }
  };
