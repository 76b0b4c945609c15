// Calls to the server, and what the reviewer is told when one fails.
import { fill, h } from "./dom.js";
import { place, state } from "./state.js";
import { t } from "./words.js";

const PATIENCE_MS = 60_000;

class Refusal extends Error {
  constructor({ cause, ...details }) {
    const words = t.refusals[cause] ?? t.refusals.failed;
    super(typeof words === "function" ? words(details) : words);
    this.technical = details.technical;
  }
}

export async function call(name, body = {}) {
  const context = state.info && { edition: state.info.edition, recipe: place().recipe };
  let response;
  try {
    response = await fetch(`/api/${name}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-Token": localStorage.getItem("token") },
      body: JSON.stringify({ reviewer: state.reviewer, ...context, ...body }),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
  } catch {
    throw new Refusal({ cause: "unreachable" });
  }
  if (response.status === 403) throw new Refusal({ cause: "expired" });
  const content = await response.json();
  if (!response.ok) throw new Refusal(content);
  return content;
}

// The program's own message is in English, and is for whoever runs it.
export function explain(error) {
  const technical = error.technical && h("details", h("summary", t.forTechnician), error.technical);
  return [error.message, technical];
}

export function warn(headline, error) {
  fill(document.querySelector("#alert"), headline && [h("b", headline), " ", explain(error)]);
}

export const notLoaded = (error) => warn(t.notLoaded, error);
export const notSaved = (error) => warn(t.notSaved, error);
