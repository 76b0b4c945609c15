// The side panel: how far the reviewer is, and the program's accuracy so far.
import { fill, h } from "./dom.js";
import { label, value } from "./names.js";
import { call } from "./server.js";
import { place } from "./state.js";
import { number, percent, t } from "./words.js";

const PAUSE_MS = 250; // so that the next case never waits for the figures
const MOST_DECISIONS = 50;
const MOST_LISTED = 4;
const isWide = matchMedia("(min-width: 901px)");
let chosen = "all";

export function sidePanel(queue) {
  const { recipe } = place();
  const summary = h("summary");
  const body = h("div", h("p.soft", t.purpose[queue]));
  const element = h("details.card.side", { open: isWide.matches }, summary, body);
  isWide.onchange = () => (element.open = isWide.matches);
  let timer;

  function drawScores(progress) {
    const { done, left } = progress[queue];
    fill(summary, h("span.count", number(done)), ` ${t.answered} `, queue !== "score" && h("span.soft", `· ${t.left(number(left))}`));
    const scores = accuracy(recipe, progress, () => drawScores(progress));
    fill(body, h("p.soft", t.purpose[queue]), scores, agreement(progress.agreement));
  }

  function drawDecisions(decisions) {
    const one = ({ term, synonym_of, value: said, reviewer }) =>
      h("p.decision", h("b", term), ` ${said === "yes" ? "=" : "≠"} ${synonym_of} `, h("span.soft", `${value(recipe, "", said)} · ${reviewer}`));
    fill(summary, h("span.count", number(decisions.length)), ` ${t.decisions}`);
    fill(body, h("p.soft", t.purpose[queue]), decisions.slice(0, MOST_DECISIONS).map(one));
  }

  function refresh() {
    clearTimeout(timer);
    const failed = (error) => fill(body, h("p.problem", `${t.notLoaded} ${error.message}`));
    const draw = queue === "synonyms" ? drawDecisions : drawScores;
    timer = setTimeout(() => element.isConnected && call("progress", { queue }).then(draw, failed), PAUSE_MS);
  }
  return { element, refresh };
}

function accuracy(recipe, { scores, unmeasured, next_update }, redraw) {
  const names = Object.keys(scores).filter((name) => name !== "all" && !Object.hasOwn(unmeasured, name));
  const listed = (some) => some.map((name) => label(recipe, name)).join(" · ");
  const option = (name) => h("option", { value: name, selected: name === chosen }, name === "all" ? t.all : label(recipe, name));
  const onchange = (event) => {
    chosen = event.target.value;
    redraw();
  };
  const leftOut = Object.entries(t.unmeasured).map(([why, words]) => {
    const own = Object.keys(unmeasured).filter((name) => unmeasured[name] === why);
    return own.length > 0 && h("p.soft.unmeasured", words(listed(own)));
  });
  const { precision, recall, answers } = scores[chosen] ?? scores.all;
  const figures = [
    names.length > 1 && h("select", { onchange, ariaLabel: t.accuracy }, ["all", ...names].map(option)),
    measure(t.precision, t.precisionTerm, precision),
    measure(t.recall, t.recallTerm, recall),
    h("p.soft.intervals", t.intervals(number(answers)), " ", next_update && t.nextUpdate(number(next_update))),
    leftOut.some(Boolean) && h("p.soft.covers", names.length > MOST_LISTED ? t.coversOthers : t.covers(listed(names))),
  ];
  return [h("h2", t.accuracy), names.length > 0 && figures, leftOut];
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
