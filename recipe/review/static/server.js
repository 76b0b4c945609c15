// Calls to the server, and what the reviewer is told when one fails.
import { fill, h } from "./dom.js";
import { t } from "./words.js";

const PATIENCE_MS = 60_000;

export const me = { name: localStorage.getItem("reviewer") };

export async function call(name, body = {}) {
  let response;
  try {
    response = await fetch(`/api/${name}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-Token": localStorage.getItem("token") },
      body: JSON.stringify({ reviewer: me.name, ...body }),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
  } catch {
    throw new Error(t.unreachable);
  }
  if (response.status === 403) throw new Error(t.expired);
  const content = await response.json();
  if (!response.ok) throw new Error(content.error);
  return content;
}

export function warn(headline, error) {
  fill(document.querySelector("#alert"), headline && [h("b", headline), " ", error.message]);
}
