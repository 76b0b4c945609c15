// Corrections to a patient's results.
import { ask } from "./ask.js";
import { h } from "./dom.js";
import { call } from "./server.js";
import { label, t } from "./words.js";

export function addDate(info, person_id, likeliest, then) {
  const options = Object.keys(info.names).map((name) => h("option", { value: name, selected: name === likeliest }, label(name)));
  const event = h("select", { ariaLabel: t.headings.event_type[0] }, options);
  const save = (value) => call("correct", { person_id, name: event.value, value }).then(then);
  ask(info, { title: t.addDate, typed: "date", extra: event, save });
}

export function correct(info, person_id, finding, then) {
  const dates = info.dates;
  const { choices, typed } = dates ? { choices: finding.value ? [null] : [], typed: "date" } : info.names[finding.name];
  const about = { person_id, name: finding.name, instead_of: finding.value };
  ask(info, { title: label(finding.name), typed, choices, save: (value) => call("correct", { ...about, value }).then(then) });
}
