// One patient: what the program found and what reviewers made of it, beside the notes that say so.
import { addDate, correct, eventsOf, undoLast, withdraw } from "./corrections.js";
import { fill, h, keyButton, table } from "./dom.js";
import { GLANCE_MS } from "./keys.js";
import { description, label, recipeLabel, value } from "./names.js";
import { quote, showHighlight, wholeNotes } from "./notes.js";
import { badge, conditions, search } from "./roster.js";
import { call, notLoaded, notSaved } from "./server.js";
import { go, namesOf, state } from "./state.js";
import { date, moment, number, percent, t } from "./words.js";

const CONTEXT = 45;

export function patientView(person_id) {
  const card = h("section.card.findings");
  const record = h("section.card.record", h("h2", t.notes));
  const status = h("span.saved", { role: "status" });
  let undoneAt = -Infinity;

  async function showNotes(passages) {
    fill(record, h("h2", t.notes), await wholeNotes(person_id, passages.filter(Boolean)));
    showHighlight(record);
  }

  async function load() {
    const patient = await call("patient", { person_id });
    const recipes = Object.entries(patient.findings);
    fill(
      card,
      h("div.top", moves(patient), head(patient)),
      patient.cells?.length > 0 && studyRow(patient.cells),
      recipes.map(([recipe, findings]) => [recipes.length > 1 && h("h2", recipeLabel(recipe)), ofRecipe(recipe, findings)]),
    );
    return patient;
  }
  const reload = () => load().catch(notLoaded);

  async function undo() {
    if (performance.now() - undoneAt < GLANCE_MS) return;
    undoneAt = performance.now();
    fill(status, await undoLast());
    await reload();
  }

  function moves(patient) {
    const to = (key, cap, text, person) => Object.assign(keyButton("quiet.step", [key], cap, text, () => go({ person })), { disabled: !person });
    return h(
      "div.row",
      keyButton("quiet", ["l"], "L", t.list, () => go({})),
      to("arrowleft", "←", t.previous, patient.previous),
      h("span.soft.position", t.position(number(patient.position), number(patient.size))),
      to("arrowright", "→", t.next, patient.next),
      keyButton("quiet", ["u"], "U", t.undo, () => undo().catch(notSaved)),
      status,
    );
  }

  function evidence(passage, room = CONTEXT) {
    return passage && h("button.quote.step", { onclick: () => showNotes([passage]).catch(notLoaded) }, quote(passage, room));
  }

  function studyRow(cells) {
    const cell = ({ name, value: text, passage }) =>
      h("tr", h("th", { title: description(null, name) }, label(null, name)), h("td", text ? value(null, name, text) : "–"), h("td", evidence(passage)));
    return [h("h2", t.studyRow), h("table.study", h("tbody", cells.map(cell)))];
  }

  function ofRecipe(recipe, findings) {
    const isEmpty = (finding) => !finding.value && !finding.review && !finding.conflicts.length && !finding.followed;
    findings.sort((one, other) => isEmpty(one) - isEmpty(other) || one.candidate.localeCompare(other.candidate));
    const { headings } = t;
    const first = headings[state.info.recipes[recipe].column] ?? headings.other;
    const add = () => addDate(recipe, person_id, null, reload);
    return [
      table([first, headings.program, headings.review], findings.map((finding) => row(recipe, finding))),
      eventsOf(recipe).length > 0 && keyButton("quiet", ["d"], "D", t.addDate, add),
    ];
  }

  function row(recipe, finding) {
    const { name, passage, review } = finding;
    function change() {
      correct(recipe, person_id, finding, reload);
      if (passage) showNotes([passage]).catch(notLoaded);
      element.scrollIntoView({ block: "nearest" });
    }
    const takeBack = () => withdraw(recipe, person_id, finding, reload).catch(notSaved);
    const conflict = (other) => [
      h("p.problem", finding.source === "table" ? t.notesSay : t.notesAlsoSay, value(recipe, name, other.value), other.inferred && ` (${t.inferred})`),
      evidence(other.passage),
    ];
    const element = h(
      "tr",
      h("th", { title: description(recipe, name) }, label(recipe, name), namesOf(recipe)[name].is_hidden && h("p.soft", t.hidden)),
      h("td.program", program(recipe, finding), evidence(passage), finding.conflicts.map(conflict)),
      h(
        "td.review",
        reviewed(recipe, finding),
        h("button.quiet", { onclick: change }, t.correct),
        review && h("button.quiet", { onclick: takeBack }, t.withdraw),
      ),
    );
    return element;
  }

  const passagesOf = (patient) => Object.values(patient.findings).flatMap((findings) => findings.map((one) => one.passage));
  load().then((patient) => showNotes(passagesOf(patient))).catch(notLoaded);
  return [card, record];
}

function head(patient) {
  const isScreened = patient.status !== "listed";
  return [
    h("div.row", h("h1", `${t.patient} ${patient.person_id}`), isScreened && badge(patient.status), h("div.push", search())),
    patient.index_date && h("p.soft.index", `${t.rosterHeadings.indexDate} · ${date(patient.index_date)}`),
    conditions(patient.conditions),
    patient.changed_notes > 0 && h("p.notice", t.changedNotes(number(patient.changed_notes))),
    patient.is_waiting && h("p.notice", t.waitingPatient),
  ];
}

// On a date, a review says yes or no. On anything else, it gives the right value.
function isOverruled({ value: found, candidate, review }) {
  return Boolean(review && !review.change && review.value !== (candidate ? "yes" : found));
}

function program(recipe, finding) {
  const { name, value: found, source, confidence } = finding;
  if (!found) return h("p", "–");
  const isLearned = namesOf(recipe)[name].is_learned && source === "text" && confidence !== null;
  const remarks = [isLearned && t.learned(percent(confidence)), finding.inferred && t.inferred, source === "table" && t.fromTables];
  const text = value(recipe, name, found);
  return h("p", h(isOverruled(finding) ? "s.value" : "b.value", text), " ", h("span.soft", remarks.filter(Boolean).join(" · ")));
}

function reviewed(recipe, finding) {
  const { name, candidate, review, followed } = finding;
  const inWords = (text) => value(recipe, name, text);
  const outcome = candidate && followed === "no" ? t.dropped : followed && [t.followed, h("b", inWords(candidate || followed))];
  const dissent = (other) => h("p.problem.dissent", t.disagrees(other.reviewer), inWords(other.value));
  return [
    review && h(review.change ? "p.soft" : "p.saved", verdict(finding, inWords)),
    review && h("p.soft", `${review.reviewer} · ${moment(review.time)}`, !review.change && !finding.is_in_results && ` · ${t.notYet}`),
    review?.change && h("p.problem", `${t.notApplied} ${t.changes[review.change]}`),
    finding.dissent.map(dissent),
    outcome && h("p.soft.followed", outcome),
  ];
}

function verdict({ value: found, candidate, review }, inWords) {
  if (!candidate) return review.value === found ? t.checked.yes : [t.corrected, h("b", inWords(review.value))];
  if (found) return t.checked[review.value];
  return review.value === "yes" ? [t.added, h("b", inWords(candidate))] : `${inWords(candidate)} · ${t.checked.no}`;
}
