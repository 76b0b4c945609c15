// The screening list: who is in, who is out, and why.
import { fill, form, h, table } from "./dom.js";
import { label, value } from "./names.js";
import { call, notLoaded } from "./server.js";
import { go, place, state } from "./state.js";
import { date, number, t } from "./words.js";

const PAGE = 50;

export function rosterView() {
  const counts = state.info.statuses;
  const all = Object.keys(counts);
  const inside = all.filter((status) => status !== "excluded");
  const usual = inside.length ? inside : all;
  const { statuses = usual, offset = 0 } = place();
  const total = statuses.reduce((sum, status) => sum + (counts[status] ?? 0), 0);
  const isScreened = !all.includes("listed");
  const list = h("div.list");

  function filter(status) {
    const isOn = statuses.includes(status);
    const onclick = () => go({ statuses: isOn && statuses.length === 1 ? usual : [status], offset: 0 });
    return h("button.choice", { ariaPressed: String(isOn), onclick }, `${t.statuses[status]} · ${number(counts[status])}`);
  }

  function row(patient) {
    const open = h("button.quiet", { onclick: () => go({ person: patient.person_id }) }, patient.person_id);
    const against = patient.conditions.filter((one) => one.value !== one.wanted);
    return h(
      "tr",
      h("th", open, patient.is_waiting && h("p.saved", t.isWaiting)),
      isScreened && [
        h("td", badge(patient.status)),
        h("td", patient.index_date && date(patient.index_date)),
        h("td", against.length ? conditions(against) : h("span.soft", t.allMet)),
      ],
    );
  }

  const turn = (text, to) => h("button.step", { disabled: to < 0 || to >= total, onclick: () => go({ offset: to }) }, text);
  const shown = t.position(`${number(offset + 1)}–${number(Math.min(offset + PAGE, total))}`, number(total));
  const headings = isScreened ? Object.values(t.rosterHeadings) : [t.rosterHeadings.patient];
  const draw = (patients) => fill(list, patients.length ? table(headings, patients.map(row)) : h("p.soft", t.nobody));
  call("patients", { statuses, offset }).then(draw, notLoaded);
  return h(
    "section.card.roster",
    h("div.row", isScreened && all.map(filter), h("div.push", search())),
    list,
    total > PAGE && h("div.row", turn(t.previous, offset - PAGE), shown, turn(t.next, offset + PAGE)),
  );
}

export function search() {
  const input = h("input", { required: true, placeholder: t.patientId, ariaLabel: t.patientId });
  const open = (patient) => go({ tab: "patients", person: patient.person_id });
  return form(() => call("patient", { person_id: input.value }).then(open, notLoaded), input, h("button", t.open));
}

export const badge = (status) => h(`span.badge.${status}`, t.statuses[status]);

export function conditions(all) {
  const recipe = state.info.columns ? null : place().recipe;
  function one({ name, wanted, value: found }) {
    const [sort, sign] = found === wanted ? ["eligible", "✓"] : found === "unknown" ? ["possible", "?"] : ["excluded", "✗"];
    return h(`span.badge.${sort}`, `${sign} ${label(recipe, name)} (${t.wanted[wanted]}) · ${value(recipe, name, found)}`);
  }
  return h("div.row.conditions", all.map(one));
}
