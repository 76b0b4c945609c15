// The head of a case: its question, and what she is told before she answers.
import { h } from "./dom.js";
import { description, label, value } from "./names.js";
import { date, moment, number, t } from "./words.js";

export function question(recipe, item) {
  const told = (words, text, more) => text && h("p.suggestion", words, h("b", value(recipe, item.name, text)), more);
  return [
    h("div", item.term ? aboutTerm(recipe, item) : aboutPatient(recipe, item)),
    item.change && h("p.notice", `${t.askedAgain} ${t.changes[item.change]}.`, item.earlier && earlier(recipe, item)),
    h(
      "div.row.told",
      told(t.programSays, item.suggestion, item.inferred && ` (${t.inferred})`),
      told(t.tableSays, item.known),
      told(t.youSaid, item.answer),
      item.is_skipped && !item.answer && h("p.soft", t.youSkipped),
    ),
  ];
}

function earlier(recipe, { name, earlier: said }) {
  return [` ${t.disagrees(said.reviewer)}`, h("b", value(recipe, name, said.value)), ` (${moment(said.time)})`];
}

function aboutTerm(recipe, item) {
  const isValue = item.value && !/^(rule )?\d+$/.test(item.value);
  const served = [label(recipe, item.name), isValue && value(recipe, item.name, item.value)].filter(Boolean).join(" · ");
  return [
    h("h1", t.isSynonym(h("b", item.term), h("b", item.synonym_of))),
    h("p", t.serves, h("b", served)),
    item.mentions && h("p.soft", t.seen(number(item.mentions), number(item.patients))),
  ];
}

function aboutPatient(recipe, item) {
  const name = h("b", label(recipe, item.name));
  const aboutDate = item.candidate?.length > 7 ? t.isDate : t.isPeriod;
  const aboutValue = item.choices.includes("met") ? t.isMet : t.whichValue;
  return [
    // With the number, a blind reviewer could look the program's answer up.
    item.queue === "train" && h("p.soft", `${t.patient} ${item.person_id}`),
    h("h1", item.candidate ? aboutDate(name, h("b", date(item.candidate))) : aboutValue(name)),
    h("p.description", description(recipe, item.name)),
  ];
}
