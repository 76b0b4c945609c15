// The bar that runs the recipe again with her answers, and tells of a newer run.
import { fill, h } from "./dom.js";
import { call, warn } from "./server.js";
import { state } from "./state.js";
import { number, t } from "./words.js";

const [BUSY_MS, IDLE_MS] = [700, 5000];
let timer;
let wasAskedHere = false;

export async function watchRuns() {
  clearTimeout(timer);
  let status;
  try {
    status = state.reviewer && (await call("status"));
  } catch (error) {
    if (wasAskedHere) warn(t.runFailed, error);
    wasAskedHere = false;
  }
  const isRenewed = status && status.edition !== state.info.edition;
  if (isRenewed && wasAskedHere && !document.querySelector("dialog").open) return showNewRun();
  if (status || !state.reviewer) fill(document.querySelector("#runs"), status && message(status, isRenewed));
  clearTimeout(timer);
  timer = setTimeout(watchRuns, status?.is_busy ? BUSY_MS : IDLE_MS);
}

function message(status, isRenewed) {
  const action = (text, onclick) => h("button.main", { onclick }, text);
  if (status.is_busy) return [t.running, h("progress", status.share_done === null ? {} : { value: status.share_done })];
  if (isRenewed) return [h("b", t.newerRun), action(t.openRun, showNewRun)];
  if (status.is_outdated) return [h("b", t.newerRun), action(t.openRun, () => renew(false))];
  if (!status.waiting) return [t.upToDate, state.info.can_run_again && h("button.quiet", { onclick: () => renew(true) }, t.runAnyway)];
  const waiting = t.waiting(number(status.waiting));
  return [waiting, state.info.can_run_again ? action(t.runAgain, () => renew(true)) : t.askToRun];
}

async function renew(runs_again) {
  try {
    await call("renew", { runs_again });
    wasAskedHere = true;
  } catch (error) {
    warn(t.runFailed, error);
  }
  watchRuns();
}

async function showNewRun() {
  wasAskedHere = false;
  state.info = await call("info");
  state.redraw();
}
