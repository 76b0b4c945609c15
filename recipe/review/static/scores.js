// The side panel: how far the reviewer is, and the program's accuracy so far.
import { fill, h } from "./dom.js";
import { call } from "./server.js";
import { label, number, percent, t } from "./words.js";

const PAUSE_MS = 250; // so that the next case never waits for the figures
let chosen = "all";

export function sidePanel(queue) {
  const element = h("aside.card", h("p.soft", t.purpose[queue]));
  let timer;
  function draw(progress) {
    const { done, left } = progress[queue];
    const count = h("p", h("span.count", number(done)), ` ${t.answered} `, queue !== "score" && h("span.soft", `· ${t.left(number(left))}`));
    const scores = accuracy(progress.scores, () => draw(progress));
    fill(element, count, h("p.soft", t.purpose[queue]), scores, agreement(progress.agreement));
  }
  function refresh() {
    clearTimeout(timer);
    const failed = (error) => fill(element, h("p.problem", `${t.notLoaded} ${error.message}`));
    if (queue !== "synonyms") timer = setTimeout(() => call("progress").then(draw, failed), PAUSE_MS);
  }
  return { element, refresh };
}

function accuracy(scores, redraw) {
  const names = Object.keys(scores).filter((name) => name !== "all");
  const option = (name) => h("option", { value: name, selected: name === chosen }, name === "all" ? t.all : label(name));
  const onchange = (event) => {
    chosen = event.target.value;
    redraw();
  };
  const { precision, recall, answers } = scores[chosen];
  return [
    h("h2", t.accuracy),
    names.length > 1 && h("select", { onchange, ariaLabel: t.accuracy }, ["all", ...names].map(option)),
    measure(t.precision, t.precisionTerm, precision),
    measure(t.recall, t.recallTerm, recall),
    h("p.soft.measure", t.intervals(number(answers))),
  ];
}

function measure(meaning, term, found) {
  const track = h("div.track");
  if (found) {
    const [range, point] = [h("i"), h("u")];
    Object.assign(range.style, { left: `${100 * found.low}%`, right: `${100 - 100 * found.high}%` });
    point.style.left = `${100 * found.value}%`;
    fill(track, range, point);
  }
  const interval = found ? t.between(percent(found.low), percent(found.high)) : t.tooEarly;
  return h(
    "div.measure",
    h("div.row", meaning, h("b.push", found && percent(found.value))),
    track,
    h("div.row.soft", term, h("span.push", interval)),
  );
}

function agreement(found) {
  if (!found) return [h("h2", t.agreement), h("p.soft", t.noAgreement)];
  const kappa = found.kappa !== null && h("p.soft", `Kappa ${number(found.kappa, { maximumFractionDigits: 2 })}`);
  return [h("h2", t.agreement), h("p.agreement", t.agreed(percent(found.share), number(found.items))), kappa];
}
