// Corrections to a patient's results, and taking them back.
import { ask } from "./ask.js";
import { h } from "./dom.js";
import { label, value } from "./names.js";
import { watchRuns } from "./runs.js";
import { call } from "./server.js";
import { namesOf } from "./state.js";
import { t } from "./words.js";

async function save(name, body, then) {
  await call(name, body);
  watchRuns();
  await then();
}

export const eventsOf = (recipe) => Object.keys(namesOf(recipe)).filter((name) => namesOf(recipe)[name].many);

export function addDate(recipe, person_id, likeliest, then) {
  const option = (name) => h("option", { value: name, selected: name === likeliest }, label(recipe, name));
  const event = h("select", { ariaLabel: t.headings.event_type }, eventsOf(recipe).map(option));
  const about = () => ({ recipe, person_id, name: event.value });
  ask({ title: t.addDate, about, extra: event, save: (typed) => save("correct", { ...about(), value: typed }, then) });
}

export function correct(recipe, person_id, { name, candidate }, then) {
  const question = namesOf(recipe)[name];
  const about = () => ({ recipe, person_id, name });
  const ofDate = candidate ? [[t.rightDate, candidate], [t.wrongDate, null]] : [];
  ask({
    title: [`${t.patient} ${person_id}`, label(recipe, name), candidate && value(recipe, name, candidate)].filter(Boolean).join(" · "),
    about,
    choices: question.many ? ofDate : question.choices.map((choice) => [value(recipe, name, choice), choice]),
    save: (typed) => save("correct", { ...about(), value: typed, instead_of: candidate || null }, then),
  });
}

export function withdraw(recipe, person_id, { name, candidate }, then) {
  return save("withdraw", { recipe, person_id, name, candidate }, then);
}

// Takes back the last thing that she did, wherever it was, and gives what to tell her.
export async function undoLast() {
  const undone = await call("undo");
  watchRuns();
  if (!undone) return t.nothingToUndo;
  const what = undone.term ?? label(undone.recipe, undone.name);
  return t.undone([what, undone.person_id && `${t.patient} ${undone.person_id}`, t.tabs[undone.queue]].filter(Boolean).join(" · "));
}
